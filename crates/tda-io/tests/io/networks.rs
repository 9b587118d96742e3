//! Lists of edges or facets, and matrices of weights or correlations.

use tda_io::{Data, Format, ReadOptions, Weights};
use tda_mm::SparseDistances;

use crate::distances::matrix;
use crate::{data, notes, open, points, refused, with_format};

/// A path through four nodes.
fn path(lengths: [f64; 3]) -> Data {
    Data::Sparse(SparseDistances::new(4, (0..3).map(|i| (i, i + 1, lengths[i]))).unwrap())
}

#[test]
fn edges_are_known_by_their_header() {
    for text in [
        "source,target,weight\na,b,0.5\nb,c,2\nd,c,4\n",
        "Ends,,Values\nsource,target,weight\na,b,0.5\nb,c,2\nd,c,4\n",
        "My net\n\nFrom;To;km\n9;10;0,5\n10;11;2\n11;12;4\n",
        ",weight,node_1,node_2\n0,0.5,0,1.0\n1,2,1,2.0\n2,4,2,3.0\n",
        "Source,Target,Type,Id,Weight\n1,2,Directed,0,0.5\n2,1,Directed,1,3\n2,3,Directed,2,2\n3,4,Directed,3,4\n4,4,Directed,4,1\n",
    ] {
        assert_eq!(data(text), path([0.5, 2.0, 4.0]), "{text:?}");
    }
    for text in [
        "title\nsource,target\nAnn Lee,Bo\nBo,Cy\nCy,Di\n",
        "# FromNodeId\tToNodeId\n0\t1\n1\t2\n2\t3\n",
    ] {
        assert_eq!(data(text), path([1.0; 3]), "{text:?}");
    }
    assert_eq!(
        open("from,to\n1984,Bo\nBo,Cy\nCy,Di\n", &Default::default()).nodes,
        ["Bo", "Cy", "Di", "1984"]
    );
    assert!(matches!(data("from,to\n0.5,1.5\n2.5,3\n"), Data::Points(_)));
}

#[test]
fn other_edges_need_their_format_and_are_not_taken_for_points() {
    let edges = with_format(Format::Edges);
    assert_eq!(open("a b\nb c\nc d\n", &edges).data, path([1.0; 3]));
    assert_eq!(open("u,v,w\n0,1,0.5\n1,2,2\n2,3,4\n", &edges).data, path([0.5, 2.0, 4.0]));
    let strengths = ReadOptions { weights: Weights::Strengths, ..edges.clone() };
    assert_eq!(open("a b 2\nb c 0.5\nc d 4\na d 0\n", &strengths).data, path([0.5, 2.0, 0.25]));
    refused("a b 2\nb c -1\n", &edges, "line 2, column 3: an edge has the weight -1");
    refused("from,to,u,v\na,b,1,2\nb,c,3,4\n", &Default::default(), "`u`, `v` may be the weight");
    for row in [|i| format!("{i} {}\n", (i + 1) % 12), |i| format!("n{i},n{},0.5\n", i + 1)] {
        refused((0..12).map(row).collect::<String>(), &Default::default(), "edges or facets");
    }
    let ring = "u,v\n".to_string()
        + &(0..12).map(|i| format!("{i},{}\n", (i + 1) % 12)).collect::<String>();
    refused(&ring, &Default::default(), "edges or facets");
    assert!(matches!(data(ring.replace("u,v", "v,time")), Data::Points(_)));
    assert!(
        open(ring, &edges).notes[1]
            .ends_with("edges: 12; independent cycles, triangles included: 1")
    );
    assert!(open("who,whom\na,b\nb,c\n", &edges).guesses == [tda_io::Guess::FirstRowIsEdge]);
}

#[test]
fn matrices_of_weights_and_correlations_are_told_from_distances() {
    let weights = ",a,b,c,d\na,0,0.5,0,0\nb,0.5,0,2,0\nc,0,2,0,4\nd,0,0,4,0\n";
    let input = open(weights, &with_format(Format::Adjacency));
    assert_eq!((&input.data, &input.nodes[3][..]), (&path([0.5, 2.0, 4.0]), "d"));
    assert_eq!(data(weights), input.data);
    assert_eq!(data("0 1 0 0\n1 0 1 0\n0 1 0 1\n0 0 1 0\n"), path([1.0; 3]));
    assert_eq!(
        data("0 0 0 1\n0 0 0 1\n0 0 0 1\n1 1 1 0\n"),
        matrix(&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0])
    );
    assert_eq!(data("1,0.5,-0.25\n0.5,1,0\n-0.25,0,1\n"), matrix(&[0.5, 1.25, 1.0]));
    refused("1,0.5,-0.25\n0.5,1,0\n-0.25,0.3,1\n", &Default::default(), "line 3, column 2");
}

#[test]
fn nodes_that_are_spelled_almost_alike_are_pointed_out() {
    let notes = |name: &str| {
        let edges = format!("source,target\nann,bo\nbo,cy\ncy,{name}\n");
        crate::open(edges, &Default::default()).notes.join("\n")
    };
    assert!(notes("Ann").contains("`Ann` and `ann` are read as two nodes"));
    assert!(notes("ann.").contains("`ann` and `ann.` are read as two nodes"));
    assert!(!notes("ann").contains("two nodes") && !notes("anna").contains("two nodes"));
}

#[test]
fn an_edge_from_a_node_to_itself_is_left_out_with_a_note() {
    let input = open("from,to\n0,1\n1,1\n1,2\n2,3\n", &ReadOptions::default());
    assert!(
        input.data == path([1.0; 3]) && input.notes.iter().any(|note| note.ends_with("itself: 1"))
    );
}

#[test]
fn an_array_can_list_edges() {
    let body = [0_u8, 1, 5, 1, 2, 6, 2, 3, 7];
    let file = crate::arrays::npy("|u1", "False", "(3, 3)", &body);
    assert_eq!(open(file, &with_format(Format::Edges)).data, path([5.0, 6.0, 7.0]));
}

#[test]
fn columns_that_are_picked_beside_the_ends_of_edges_are_points() {
    let options = ReadOptions { columns: vec!["x".into(), "y".into()], ..Default::default() };
    let input = open("from,to,x,y\n0,1,0.5,1.5\n1,2,2.5,3.5\n", &options);
    assert_eq!(input.data, crate::points(2, &[0.5, 1.5, 2.5, 3.5]));
}

#[test]
fn whole_points_on_the_diagonal_are_no_edges() {
    let rows = String::from_iter((0..16).map(|at| format!("{},{}\n", at % 4, at * 5 % 16 / 4)));
    assert!(matches!(data(rows), Data::Points(_)));
}

#[test]
fn the_last_number_of_a_facet_is_a_value_only_if_something_sets_it_apart() {
    let options = with_format(Format::Facets);
    for (text, vertices, value) in [
        ("0 1 2\n", &[0, 1, 2][..], 0.0),
        ("0.0 1.0 2.0\n", &[0, 1, 2], 0.0),
        ("0 1 2.0\n", &[0, 1], 2.0),
        ("0.0 1.0 2.5\n", &[0, 1], 2.5),
        ("My complex\na b value\n0 1 2\n", &[0, 1], 2.0),
    ] {
        let Data::Facets(facets) = open(text, &options).data else { panic!("{text:?}") };
        assert_eq!((&facets[0].vertices[..], facets[0].value), (vertices, value), "{text:?}");
    }
    refused("a b c\nb c d\n", &options, "line 2: expected the number of a vertex");
    refused("0 1 0.5\n1.5\n", &options, "vertices before the value");
}

#[test]
fn ones_on_a_diagonal_make_no_correlations_without_symmetry() {
    let rows = [1.0, 0.1, 0.2, 0.5, 1.0, 0.3, 0.7, 0.8, 1.0];
    assert_eq!(data("1,0.1,0.2\n0.5,1,0.3\n0.7,0.8,1\n"), points(3, &rows));
}

#[test]
fn edges_leave_out_other_numbers_and_have_no_decimal_comma() {
    let dated = "source,target,year,weight\na,b,1999,0.5\nb,c,2004,2\nd,c,2001,4\n";
    assert_eq!(data(dated), path([0.5, 2.0, 4.0]));
    assert_eq!(open("01,02\n02,03\n03,04\n", &with_format(Format::Edges)).data, path([1.0; 3]));
}

#[test]
fn a_network_says_how_it_was_read_and_what_became_of_repeated_edges() {
    let strengths = ReadOptions { weights: Weights::Strengths, ..with_format(Format::Adjacency) };
    let directed = "0 2 1\n4 0 0\n0 0 0\n";
    for (options, kind) in [(with_format(Format::Adjacency), "lengths"), (strengths, "strengths")] {
        let notes = notes(directed, &options);
        for part in [&format!("entries are {kind}")[..], "have several: 1", "nodes: 3; edges: 2"] {
            assert!(notes.contains(part), "{notes}");
        }
    }
}

#[test]
fn a_first_row_may_be_a_header_only_if_it_is_bare_and_touches_nothing() {
    for text in [
        "a,b\na,c\nc,d\n",
        "a,b\nc,a\nc,d\n",
        "a,b\nb,c\nc,d\n",
        "a,b\nc,d\n",
        "a,b,1\nc,d,2\nd,e,3\n",
        "from,to\na,b\nc,d\nd,e\n",
    ] {
        assert_eq!(open(text, &with_format(Format::Edges)).guesses, [], "{text:?}");
    }
}

#[test]
fn only_a_whole_number_has_two_spellings_as_a_node() {
    let nodes = open("1.0 1.10\n1 1.1\n", &with_format(Format::Edges)).nodes;
    assert_eq!(nodes, ["1.1", "1.10", "1"]);
}

#[test]
fn facets_say_whether_they_have_values_and_there_must_be_one() {
    let options = with_format(Format::Facets);
    assert_ne!(notes("0 1 2\n", &options), notes("0 1 2.5\n", &options));
    refused(crate::arrays::npy("|u1", "False", "(0, 3)", &[]), &options, "facets");
}

#[test]
fn the_value_of_a_facet_may_have_a_decimal_comma() {
    let facets = with_format(Format::Facets);
    assert_eq!(open("0;1;0,5\n", &facets).data, open("0 1 0.5\n", &facets).data);
}
