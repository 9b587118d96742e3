//! Polygon meshes. Vertices keep the file's order, which files of values follow.

mod obj;
mod off;
mod ply;

pub(crate) use obj::read as read_obj;
pub(crate) use off::{has_keyword as has_off_keyword, read as read_off};
pub(crate) use ply::read as read_ply;
use tda_mm::PointCloud;
use tda_morse::Mesh;

use crate::{Data, Error, Result};

/// A mesh as it is read.
#[derive(Default)]
struct Polygons {
    coords: Vec<f64>,
    /// Corners may coincide, making an edge or a vertex.
    triangles: Vec<[u32; 3]>,
}

impl Polygons {
    /// Adds a polygon as a fan about its first corner. Corners count from 0.
    fn add_face(&mut self, corners: &[i64], vertex_count: usize) -> Result<()> {
        let is_vertex =
            |&corner: &i64| u32::try_from(corner).is_ok_and(|c| (c as usize) < vertex_count);
        if let Some(corner) = corners.iter().find(|corner| !is_vertex(corner)) {
            return Err(Error::expected(
                "one of the file's vertices",
                format!("vertex {corner}, counting from 0"),
            ));
        }
        if let &[a, b] = corners {
            self.triangles.push([a, b, b].map(|corner| corner as u32));
        }
        for side in corners.windows(2).skip(1) {
            self.triangles.push([corners[0], side[0], side[1]].map(|corner| corner as u32));
        }
        Ok(())
    }

    fn finish(self, dim: usize) -> Result<Data> {
        if self.coords.is_empty() {
            return Err(Error::Empty("vertices"));
        }
        let vertex_count = self.coords.len() / dim;
        let vertices = PointCloud::new(dim, self.coords)?;
        if self.triangles.is_empty() {
            return Ok(Data::Points(vertices));
        }
        let simplices = self.triangles.iter().map(distinct);
        Ok(Data::Mesh(vertices, Mesh::new(vertex_count, simplices)?))
    }
}

fn distinct(corners: &[u32; 3]) -> &[u32] {
    match *corners {
        [a, b, c] if a == b && b == c => &corners[..1],
        [a, b, c] if a == b || a == c => &corners[1..],
        [_, b, c] if b == c => &corners[..2],
        _ => corners,
    }
}
