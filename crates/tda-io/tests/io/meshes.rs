//! OFF, OBJ and PLY.

use tda_io::{Data, ReadOptions};
use tda_mm::PointCloud;

use crate::{data, points, refused};

const CORNERS: [f64; 12] = [0.0, 0.0, 0.0, 3.0, 0.0, 0.0, 3.0, 4.0, 0.0, 0.0, 4.0, 0.0];
pub(crate) const OFF: &str = "OFF\n4 1 0\n0 0 0\n3 0 0\n3 4 0\n0 4 0\n4 0 1 2 3 255 0 0\n";
pub(crate) const OBJ: &str =
    "# quad\nv 0 0 0\nv 3 0 0\nvn 0 0 1\nv 3 4 0 1\nv 0 4 0\nf 1/1/1 2//1 \\\n -2 -1\n";

pub(crate) fn ply(format: &str) -> Vec<u8> {
    let mut file = format!(
        "ply\nformat {format} 1.0\ncomment end_header comes last\nelement vertex 4\nproperty uchar red\n\
         property float x\nproperty float y\nproperty float z\nelement face 1\n\
         property list uchar int vertex_indices\nproperty list uchar float texcoord\nend_header\n"
    )
    .into_bytes();
    let order = |mut bytes: [u8; 4]| {
        if format == "binary_big_endian" {
            bytes.reverse();
        }
        bytes
    };
    if format == "ascii" {
        file.extend(b"10 0 0 0\n10 3 0 0\n10 3 4 0\n10 0 4 0\n4 0 1 2 3 0\n");
    } else {
        for corner in CORNERS.chunks(3) {
            file.push(b'\n');
            file.extend(corner.iter().flat_map(|&x| order((x as f32).to_le_bytes())));
        }
        file.extend(
            [4].into_iter().chain((0..4_i32).flat_map(|i| order(i.to_le_bytes()))).chain([0]),
        );
    }
    file
}

/// The sorted corners of each face of a mesh on `CORNERS`.
fn faces(file: impl AsRef<[u8]>) -> Vec<Vec<u32>> {
    let Data::Mesh(vertices, faces) = data(file) else { panic!("no mesh") };
    assert_eq!(vertices, PointCloud::new(3, CORNERS.to_vec()).unwrap());
    let mut faces: Vec<_> = faces.iter().map(|face| face.as_ref().to_vec()).collect();
    faces.iter_mut().for_each(|corners| corners.sort_unstable());
    faces.sort();
    faces
}

#[test]
fn every_format_gives_the_same_mesh() {
    let run_together = OFF.replace("OFF\n", " COFF");
    for file in [
        OFF.into(),
        run_together.into(),
        OBJ.into(),
        ply("ascii"),
        ply("binary_little_endian"),
        ply("binary_big_endian"),
    ] {
        assert_eq!(faces(file), [[0, 1, 2], [0, 2, 3]]);
    }
}

#[test]
fn faces_with_repeated_corners_are_edges() {
    assert_eq!(faces(OFF.replace("4 0 1 2 3", "4 0 1 1 0")), [[0, 1], [0, 1]]);
}

#[test]
fn off_with_comments_blank_lines_and_extra_columns() {
    let text = "OFF\n# corners\n4 0 0\n\n0 0 0\n3 0 0 # second\n# gap\n3 4 0 255 0 0\n0 4 0\n";
    assert_eq!(data(text), points(3, &CORNERS));
}

#[test]
fn off_in_other_dimensions() {
    assert_eq!(data("nOFF\n4\n1 0 0\n1 2 3 4\n"), points(4, &[1.0, 2.0, 3.0, 4.0]));
    assert_eq!(data("nOFF\n4 1 0 0\n1 2 3 4\n"), points(4, &[1.0, 2.0, 3.0, 4.0]));
    refused("OFF\n1 0 0\n1 2 3 4\n", &ReadOptions::default(), "nOFF for more dimensions");
    assert_eq!(data("COFF\n1 0 0\n1 2 3 4\n"), points(3, &[1.0, 2.0, 3.0]));
    assert_eq!(data("OFF\n2 0 0\n1 2\n3 4\n"), points(2, &[1.0, 2.0, 3.0, 4.0]));
}

#[test]
fn broken_meshes_are_refused() {
    let options = ReadOptions::default();
    refused(
        OFF.replace("2 3 255", "2 4 255"),
        &options,
        "line 7: expected one of the file's vertices",
    );
    refused(OFF.replace("3 4 0\n", "3 nan 0\n"), &options, "line 5, column 2");
    refused(OFF.replace("4 1 0", "4 0 0"), &options, "line 7: the file holds more");
    refused(OBJ.replace("-2", "0"), &options, "line 8: expected one of the file's vertices");
    refused(
        String::from_utf8(ply("ascii")).unwrap().replace("10 3 4 0", "10 3 4"),
        &options,
        "line 15",
    );
}

#[test]
fn comments_in_any_encoding_and_meshlabs_keyword() {
    let binary = ply("binary_big_endian");
    let at = binary.windows(4).position(|word| word == b"last").unwrap();
    for file in [
        [&binary[..at], b"\xe9", &binary[at..]].concat(),
        [OBJ.as_bytes(), b"usemtl b\xe9ton\n"].concat(),
        [OFF.as_bytes(), b"# \xe9\n"].concat(),
        OFF.replace("OFF", "NCOFF").into(),
    ] {
        assert_eq!(data(file), data(OFF));
    }
}

#[test]
fn ply_properties_of_64_and_16_bits_are_passed_over() {
    let mut file = b"ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty int64 a\n\
        property uchar x\nproperty uint64 b\nproperty float16 y\nend_header\n"
        .to_vec();
    file.extend([&[255; 8][..], &[3], &[255; 8], &[0, 0x3c]].concat());
    assert_eq!(data(file), points(2, &[3.0, 1.0]));
}

#[test]
fn ply_strips_are_triangles_and_their_joints_are_nothing() {
    let file = |faces: &str, list: &str| {
        let vertices: String = (0..7).map(|x| format!("{x} 0\n")).collect();
        let count = list.lines().count();
        format!(
            "ply\nformat ascii 1.0\nelement vertex 7\nproperty float x\nproperty float y\n\
             element {faces} {count}\nproperty list int int vertex_indices\nend_header\n{vertices}{list}"
        )
    };
    let expected = data(file("face", "3 0 1 2\n3 1 2 3\n3 4 5 6"));
    assert_eq!(data(file("tristrips", "9 0 1 2 3 -1 4 5 6 -1")), expected);
    assert_eq!(data(file("tristrips", "9 0 1 2 3 3 4 4 5 6")), expected);
    assert_eq!(data(file("tristrips", "12 0 1 2 3 -1 3 4 3 -1 4 5 6")), expected);
    let options = ReadOptions::default();
    refused(file("face", "3 0 1 -1"), &options, "one of the file's vertices");
    refused(
        file("face", "3 0 1 2").replace("vertex_indices", "corners"),
        &options,
        "vertex_indices",
    );
    refused(format!("{OBJ}curv 0 1 1 2 3\n"), &options, "polygons");
}

#[test]
fn a_mesh_says_when_its_vertices_have_more_numbers() {
    let input =
        crate::open("OFF\n3 1 0\n0 0 0 9\n1 0 0 9\n0 1 0 9\n3 0 1 2\n", &ReadOptions::default());
    assert!(input.notes.iter().any(|note| note.starts_with("3 of the vertices have more")));
}

#[test]
fn a_face_that_repeats_a_corner_is_an_edge() {
    let Data::Mesh(_, faces) = data("OFF\n2 1 0\n0 0 0\n1 0 0\n3 0 0 1\n") else { panic!() };
    assert_eq!(Vec::from_iter(faces.iter().map(AsRef::as_ref)), [[0, 1]]);
}

#[test]
fn a_binary_file_of_no_known_kind_is_called_one() {
    refused(
        [&[0; 80][..], b"\x02\0\0\0\xff\xfe"].concat(),
        &ReadOptions::default(),
        "a binary file",
    );
}

#[test]
fn an_off_file_of_points_is_refused_if_they_are_too_long_or_none() {
    refused("OFF\n1 0 0\n0 0 0 9\n", &ReadOptions::default(), "nOFF for more dimensions");
    refused("OFF\n0 0 0\n", &ReadOptions::default(), "no vertices");
}

#[test]
fn numbers_after_a_vertex_get_a_note_unless_the_header_announces_them() {
    let notes = |header: &str| {
        let text = format!("{header}\n3 1 0\n0 0 0 9\n1 0 0 9\n0 1 0 9\n3 0 1 2\n");
        crate::open(text, &Default::default()).notes.len()
    };
    assert_eq!(["OFF", "COFF"].map(notes), [1, 0]);
}

#[test]
fn a_face_of_two_corners_is_an_edge_and_one_of_equal_corners_a_vertex() {
    let Data::Mesh(_, faces) = data("OFF\n2 2 0\n0 0 0\n1 0 0\n2 0 1\n3 1 1 1\n") else { panic!() };
    assert_eq!(Vec::from_iter(faces.iter().map(AsRef::as_ref)), [&[0, 1][..], &[1]]);
}

#[test]
fn the_last_statement_counts_though_it_promises_another_line() {
    assert_eq!(faces("v 0 0 0\nv 3 0 0\nv 3 4 0\nv 0 4 0\nf 1 2 3 \\\n"), [[0, 1, 2]]);
}
