//! Triangle meshes, with shortest paths for geodesics.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex};

use tda_base::{Lists, require};
use tda_mm::{KdTree, Metric, MetricSpace, Neighbor, PointCloud};

use super::{Manifold, Nerve, Net, Search, norm, straight_distance};
use crate::error::{check_length, require_size};
use crate::{Mesh, Result};

/// A triangle mesh with a position for each vertex, in a space of any dimension.
///
/// A point is tied to its nearest vertex by a straight line. Between vertices, the distance is that
/// of the shortest path along edges and straight across pairs of triangles. It is never below the
/// geodesic, so a Lipschitz constant stays valid, and on equilateral triangles at most 3.6% above.
///
/// ```
/// use tda_mm::PointCloud;
/// use tda_morse::{Mesh, manifold::{Manifold, Surface}};
///
/// let corners = PointCloud::from_rows([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 4.0]])?;
/// let sheet = Surface::new(&Mesh::new(4, [[0, 1, 2], [0, 2, 3]])?, &corners)?;
/// assert!((sheet.volume() - 12.0).abs() < 1e-12);
/// assert!((sheet.distance(&[3.0, 0.0], &[0.0, 4.0]) - 5.0).abs() < 1e-12);
/// # Ok::<(), tda_morse::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Surface {
    mesh: Mesh,
    positions: PointCloud,
    tree: KdTree,
    /// From each vertex, the vertices one straight step away, and how far.
    steps: Lists<(u32, f64)>,
    /// For each vertex, how far the points of its simplices can be from it while nearest to it.
    reaches: Vec<f64>,
    area: f64,
    /// Idle tables of infinite distances, which spare a short search the cost of a whole one.
    spare: Arc<Mutex<Vec<Vec<f64>>>>,
}

impl Surface {
    /// The surface made of a mesh of dimension 2.
    pub fn new(mesh: &Mesh, positions: &PointCloud) -> Result<Self> {
        require(mesh.dim() == 2, "dimension of the mesh", mesh.dim() as f64, "2")?;
        check_length("positions, one a vertex,", mesh.vertex_count(), positions.len())?;
        let positions = positions.clone().with_metric(Metric::Euclidean)?;
        let length = |a: u32, b: u32| positions.distance(a as usize, b as usize);
        // A corner's place along an edge and away from it, once the triangle is laid flat.
        let flat = |a, b, corner| {
            let (base, near, far) = (length(a, b), length(a, corner), length(b, corner));
            let along = (base * base + near * near - far * far) / (2.0 * base);
            [along, (near * near - along * along).max(0.0).sqrt()]
        };
        let area =
            mesh.simplices(2).map(|t| length(t[0], t[1]) * flat(t[0], t[1], t[2])[1] / 2.0).sum();
        require_size("area of the mesh", area)?;

        let mut steps: Vec<_> =
            mesh.simplices(1).map(|e| (e[0], e[1], length(e[0], e[1]))).collect();
        let mut reaches = vec![0.0_f64; positions.len()];
        for &(a, b, length) in &steps {
            // No point of a vertex's barycentric cell is farther.
            [a, b]
                .into_iter()
                .for_each(|v| reaches[v as usize] = reaches[v as usize].max(2.0 * length / 3.0));
        }
        let mut wings: Vec<_> = (mesh.simplices(2))
            .flat_map(|t| [(t[0], t[1], t[2]), (t[0], t[2], t[1]), (t[1], t[2], t[0])])
            .collect();
        wings.sort_unstable();
        for (&(a, b, left), &(_, _, right)) in
            wings.iter().zip(&wings[1..]).filter(|(x, y)| (x.0, x.1) == (y.0, y.1))
        {
            let ([x, above], [y, below]) = (flat(a, b, left), flat(a, b, right));
            if (0.0..=length(a, b)).contains(&((x * below + y * above) / (above + below))) {
                steps.push((left, right, norm(&[x - y, above + below])));
            }
        }
        let both_ways = steps
            .iter()
            .flat_map(|&(a, b, length)| [(a as usize, (b, length)), (b as usize, (a, length))]);
        let (steps, tree) = (Lists::group(positions.len(), both_ways), KdTree::new(&positions));
        Ok(Self {
            mesh: mesh.clone(),
            positions,
            tree,
            steps,
            reaches,
            area,
            spare: Arc::default(),
        })
    }

    fn nearest_vertex(&self, point: &[f64]) -> Neighbor {
        self.tree.nearest(point).unwrap_or(Neighbor { index: 0, distance: f64::INFINITY })
    }

    /// Dijkstra's search, which petgraph cannot stop at a radius or resume. It lowers `distances`,
    /// and visits each vertex that it lowers, nearest first. A visit returns the radius from then on.
    fn spread(
        &self,
        from: Neighbor,
        distances: &mut [f64],
        mut visit: impl FnMut(usize, f64) -> f64,
    ) -> Vec<usize> {
        let (mut touched, mut radius) = (vec![from.index], f64::INFINITY);
        distances[from.index] = from.distance;
        // The bits of distances sort as they do.
        let mut queue = BinaryHeap::from([Reverse((from.distance.to_bits(), from.index))]);
        while let Some(Reverse((bits, vertex))) = queue.pop() {
            let distance = f64::from_bits(bits);
            if distance > radius {
                break;
            }
            if distance == distances[vertex] {
                radius = visit(vertex, distance);
                for &(next, length) in self.steps.of(vertex) {
                    let (next, distance) = (next as usize, distance + length);
                    if distance < distances[next] && distance <= radius {
                        distances[next] = distance;
                        touched.push(next);
                        queue.push(Reverse((distance.to_bits(), next)));
                    }
                }
            }
        }
        touched
    }

    /// As [`spread`](Self::spread), from any point and with nothing reached before.
    fn explore(&self, point: &[f64], visit: impl FnMut(usize, f64) -> f64) {
        let spare = self.spare.lock().ok().and_then(|mut spare| spare.pop());
        let mut distances = spare.unwrap_or_else(|| vec![f64::INFINITY; self.positions.len()]);
        for vertex in self.spread(self.nearest_vertex(point), &mut distances, visit) {
            distances[vertex] = f64::INFINITY;
        }
        if let Ok(mut spare) = self.spare.lock() {
            spare.push(distances);
        }
    }
}

impl Manifold for Surface {
    fn dim(&self) -> usize {
        2
    }

    fn coordinates(&self) -> usize {
        self.positions.dim()
    }

    fn volume(&self) -> f64 {
        self.area
    }

    fn project(&self, point: &mut [f64]) -> bool {
        let vertex = self.nearest_vertex(point);
        vertex.distance <= self.reaches[vertex.index]
    }

    fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        let (end, mut found) = (self.nearest_vertex(b), f64::INFINITY);
        if straight_distance(a, b) == 0.0 {
            return 0.0;
        }
        self.explore(a, |vertex, distance| {
            if vertex == end.index {
                found = distance + end.distance;
            }
            found
        });
        found
    }

    fn covering_constant(&self) -> f64 {
        0.7 * self.area
    }

    /// Each vertex in turn becomes a centre unless one is near, and the cells are sets of vertices.
    fn net(&self, count: usize) -> Result<Net> {
        let radius = (self.covering_constant() / count.max(1) as f64).sqrt();
        let mut distances = vec![f64::INFINITY; self.positions.len()];
        let (mut centers, mut cells) = (Vec::new(), vec![0; distances.len()]);
        for index in 0..distances.len() {
            if distances[index] + self.reaches[index] > radius {
                self.spread(Neighbor { index, distance: 0.0 }, &mut distances, |vertex, _| {
                    cells[vertex] = centers.len() as u32;
                    radius
                });
                centers.push(index);
            }
        }
        let mut radii = vec![0.0_f64; centers.len()];
        for ((&cell, distance), reach) in cells.iter().zip(distances).zip(&self.reaches) {
            radii[cell as usize] = radii[cell as usize].max(distance + reach);
        }
        let nerve = Some(Nerve::Triangulation { mesh: self.mesh.clone(), cells });
        Ok(Net { centers: self.positions.select(&centers)?, radii, nerve })
    }

    fn search<'a>(&'a self, points: &'a PointCloud) -> Result<Box<dyn Search + 'a>> {
        let ties: Vec<_> = points.points().map(|point| self.nearest_vertex(point)).collect();
        let by_vertex =
            ties.iter().enumerate().map(|(point, tie)| (tie.index, (point, tie.distance)));
        let mut tied = Lists::group(self.positions.len(), by_vertex);
        (0..self.positions.len())
            .for_each(|vertex| tied.of_mut(vertex).sort_by(|a, b| a.1.total_cmp(&b.1)));
        Ok(Box::new(Paths { surface: self, tied }))
    }
}

struct Paths<'a> {
    surface: &'a Surface,
    /// The points tied to each vertex, nearest first.
    tied: Lists<(usize, f64)>,
}

impl Paths<'_> {
    fn through(&self, vertex: usize, distance: f64) -> impl Iterator<Item = Neighbor> {
        self.tied
            .of(vertex)
            .iter()
            .map(move |&(index, tie)| Neighbor { index, distance: distance + tie })
    }
}

impl Search for Paths<'_> {
    fn within(&self, point: &[f64], radius: f64) -> Vec<Neighbor> {
        let mut found = Vec::new();
        self.surface.explore(point, |vertex, distance| {
            found.extend(self.through(vertex, distance).take_while(|n| n.distance <= radius));
            radius
        });
        found
    }

    fn k_nearest(&self, point: &[f64], k: usize) -> Vec<Neighbor> {
        let mut found = Vec::new();
        self.surface.explore(point, |vertex, distance| {
            found.extend(self.through(vertex, distance).take(k));
            found.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            found.truncate(k);
            if found.len() < k {
                f64::INFINITY
            } else {
                found.last().map_or(0.0, |last| last.distance)
            }
        });
        found
    }
}
