//! PDB and mmCIF.

use tda_io::{AtomSelection, Data, ReadOptions};

use crate::{open, refused};

/// Each atom is known by its x.
pub(crate) const PDB: &str = "\
HEADER    TEST
MODEL        1
ATOM      1  N   GLY A   1       1.000-100.000-200.000  1.00  0.00           N
ATOM      2  CA AGLY A   1       2.000   0.000   0.000  0.50  0.00           C
ATOM      3  CA BGLY A   1       3.000   0.000   0.000  0.50  0.00           C
ATOM      4  CA BPRO A   1A      4.000   0.000   0.000  0.50  0.00           C
ATOM      5  CA CSER A   1A      5.000   0.000   0.000  0.50  0.00           C
ATOM      6  OG CSER A   1A      6.000   0.000   0.000  0.50  0.00           O
ATOM      7  O5'  DA B   1       7.000   0.000   0.000
HETATM    8 CA    CA B 101       8.000   0.000   0.000  1.00  0.00          CA
ENDMDL
MODEL        2
ATOM      1  N   GLY A   1       9.000   0.000   0.000  1.00  0.00           N
ENDMDL
END
";

pub(crate) const CIF: &str = "\
data_test
_struct.title
;A decoy:
_atom_site.Cartn_x 99
;
loop_
_atom_site.group_PDB
_atom_site.label_atom_id
_atom_site.label_alt_id
_atom_site.label_comp_id
_atom_site.label_asym_id
_atom_site.auth_asym_id
_atom_site.auth_seq_id
_atom_site.pdbx_PDB_ins_code
_ATOM_SITE.CARTN_X _atom_site.Cartn_y _atom_site.Cartn_z
_atom_site.pdbx_PDB_model_num
ATOM N . GLY X A 1 ? 1.000(3) -100 -200 1
ATOM CA A GLY X A 1 ? 2 0 0 1
ATOM CA B GLY X A 1 ?  # a row may run on
3 0 0 1
ATOM CA B PRO X A 1 A 4 0 0 1
ATOM CA C SER X A 1 A 5 0 0 1
ATOM OG C SER X A 1 A 6 0 0 1
ATOM 'O5'' . DA Y B 1 ? 7 0 0 1
HETATM CA . CA Z B 101 ? 8 0 0 1
ATOM N . GLY X A 1 ? 9 0 0 2
#
loop_
_atom_site_anisotrop.id
1
";

fn selecting(atoms: AtomSelection) -> ReadOptions {
    ReadOptions { atoms, ..Default::default() }
}

#[test]
fn both_formats_give_the_same_selections() {
    let all = AtomSelection::default;
    let cases: [(_, &[&[f64]]); 6] = [
        (all(), &[&[1.0, 2.0, 4.0, 7.0], &[9.0]]),
        (AtomSelection { model: Some(2), ..all() }, &[&[9.0]]),
        (AtomSelection { chains: vec!["B".into()], hetero: true, ..all() }, &[&[7.0, 8.0]]),
        (AtomSelection { alpha_carbons: true, hetero: true, ..all() }, &[&[2.0, 4.0]]),
        (AtomSelection { alternate: Some('B'), model: Some(1), ..all() }, &[&[1.0, 3.0, 4.0, 7.0]]),
        (
            AtomSelection { alternate: Some('C'), model: Some(1), ..all() },
            &[&[1.0, 2.0, 5.0, 6.0, 7.0]],
        ),
    ];
    for (atoms, expected) in cases {
        let [pdb, cif] = [PDB, CIF].map(|file| open(file, &selecting(atoms.clone())).data);
        assert_eq!(pdb, cif);
        let Data::Structure(models) = pdb else { panic!() };
        let xs: Vec<Vec<f64>> =
            models.iter().map(|model| model.points().map(|p| p[0]).collect()).collect();
        assert_eq!(xs, expected, "{atoms:?}");
    }
}

#[test]
fn a_location_without_a_letter_is_the_first() {
    let unlettered = PDB.replace("CA AGLY", "CA  GLY");
    for alternate in [None, Some('B')] {
        let options = selecting(AtomSelection { alternate, ..Default::default() });
        assert_eq!(open(&unlettered, &options).data, open(PDB, &options).data);
    }
}

#[test]
fn absent_parts_and_cut_records_are_named() {
    let chain = selecting(AtomSelection { chains: vec!["X".into()], ..Default::default() });
    refused(CIF, &chain, "no chain `X`; choose among `A`, `B`");
    refused(
        PDB,
        &selecting(AtomSelection { model: Some(3), ..Default::default() }),
        "no model `3`",
    );
    let options = ReadOptions::default();
    refused(&PDB[..PDB.find("-200.000").unwrap() + 4], &options, "line 3");
    refused(&PDB[..PDB.find("ENDMDL").unwrap()], &options, "ENDMDL");
    refused(&CIF[..CIF.find(" 0 0 2").unwrap()], &options, "line 26: the file is cut off");
    refused(CIF.replace("4 0 0", "? 0 0"), &options, "line 21");
}
