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

/// A record with these columns 13 to 22 (atom, location, residue, chain), at `x`.
fn record(naming: &str, residue: u32, x: u32) -> String {
    format!("ATOM      1 {naming:10}{residue:4}    {x:4}.000   0.000   0.000\n")
}

/// The x of each atom of each model.
#[track_caller]
fn xs(file: impl AsRef<[u8]>, atoms: AtomSelection) -> Vec<Vec<u32>> {
    let Data::Structure(models) = open(file, &selecting(atoms)).data else { panic!() };
    models.iter().map(|model| model.points().map(|point| point[0] as u32).collect()).collect()
}

#[test]
fn frames_stay_apart_however_they_are_parted() {
    let frames = |before: &str, after: &str| {
        let frame = |x| format!("{before}{}{after}", record(" CA  GLY A", 1, x));
        [1, 2, 3].map(frame).concat()
    };
    for file in [
        frames("MODEL        1\n", "TER\nENDMDL\n"),
        frames("MODEL        1\n", "ENDMDL\nEND\n"),
        frames("MODEL\n", "ENDMDL\n"),
        frames("", "ENDMDL\n"),
        frames("", "END\n"),
    ] {
        assert_eq!(xs(&file, AtomSelection::default()), [[1], [2], [3]], "{file}");
        assert_eq!(xs(&file, AtomSelection { model: Some(3), ..Default::default() }), [[3]]);
    }
}

#[test]
fn column_21_belongs_to_the_chain_or_to_the_residue() {
    let file = [
        record(" CA  GLY B", 1, 1),
        record(" CA  HISEB", 2, 2),
        "TER\n".into(),
        record(" CA  GLYAB", 1, 3),
        record(" CA  SERAB", 2, 4),
        "TER\n".into(),
        record(" O   HOHAB", 3, 5),
        record(" C12 POPCB", 1, 6),
    ]
    .concat();
    let chain =
        |id: &str| AtomSelection { chains: vec![id.into()], hetero: true, ..Default::default() };
    assert_eq!(xs(&file, chain("B")), [[1, 2, 6]]);
    assert_eq!(xs(&file, chain("AB")), [[3, 4, 5]]);
}

#[test]
fn water_and_ions_are_left_out_under_any_name() {
    let solute = record(" CA  GLY", 1, 1) + &record(" O   GLY", 1, 2);
    for solvent in [
        &[" OW  SOL", " HW1 SOL", " HW2 SOL", " MW  SOL", " NA  NA"][..],
        &[" OH2 TIP3", " H1  TIP3", " H2  TIP3", " CLA CLA"],
        &[" O   WAT", "1H   WAT", " EPW WAT", " Na+ Na+"],
    ] {
        let records: String = solvent.iter().map(|naming| record(naming, 2, 9)).collect();
        let file = solute.clone() + &records;
        assert_eq!(xs(&file, AtomSelection::default()), [[1, 2]]);
        let all = xs(&file, AtomSelection { hetero: true, ..Default::default() });
        assert_eq!(all[0].len(), 2 + solvent.len());
        assert_eq!(xs(&records, AtomSelection::default())[0].len(), solvent.len());
    }
}

#[test]
fn every_block_counts_and_entities_mark_what_is_no_polymer() {
    let block = |x: u32| {
        format!(
            "data_part\nloop_\n_atom_site.label_entity_id _atom_site.label_comp_id\n\
             _atom_site.label_atom_id _atom_site.Cartn_x _atom_site.Cartn_y _atom_site.Cartn_z\n\
             1 GLY CA {x} 0 0\n2 ATP PA 9 0 0\n\
             loop_\n_entity.id _entity.type\n1 polymer\n2 non-polymer\n"
        )
    };
    let file = block(1) + &block(2);
    assert_eq!(xs(&file, AtomSelection::default()), [[1, 2]]);
    assert_eq!(xs(&file, AtomSelection { hetero: true, ..Default::default() }), [[1, 9, 2, 9]]);
}

#[test]
fn a_remark_may_be_in_any_encoding() {
    let file = [PDB.as_bytes(), b"REMARK   2 RESOLUTION 1.5 \xc5\n"].concat();
    assert_eq!(xs(file, AtomSelection::default()), xs(PDB, AtomSelection::default()));
}

#[test]
fn the_element_column_decides_a_radius_and_not_the_atoms_name() {
    let selenomethionine = "\
HETATM    1  CE  MSE A   1       1.000   0.000   0.000  1.00  0.00           C
HETATM    2 SE   MSE A   1       2.000   0.000   0.000  1.00  0.00          SE
";
    let options = selecting(AtomSelection { hetero: true, radii: true, ..Default::default() });
    let Data::Structure(models) = open(selenomethionine, &options).data else { panic!() };
    assert_eq!(models[0].radii(), Some(&[1.7, 1.9][..]));
}

#[test]
fn with_no_element_column_a_plain_name_decides_and_a_doubtful_one_is_refused() {
    let options = selecting(AtomSelection { hetero: true, radii: true, ..Default::default() });
    let ligand = |naming: &str| record(naming, 1, 1).replace("ATOM  ", "HETATM");
    for (file, radius) in [
        (record(" CA  GLY A", 1, 1), 1.7),
        (ligand(" N1  LIG A"), 1.55),
        (ligand("ZN    ZN A"), 1.39),
        (ligand("CA    CA A"), 2.0),
        (ligand(" OXT LIG A"), 1.52),
    ] {
        let input = open(&file, &options);
        assert!(
            matches!(input.data, Data::Structure(all) if all[0].radii() == Some(&[radius][..]))
        );
        assert_eq!(input.notes.join("").contains("`CA` take a radius of 2"), radius == 2.0);
    }
    refused(ligand("CL1  LIG A"), &options, "CL1");
}

#[test]
fn a_model_has_the_number_that_its_record_gives() {
    let model =
        |number: u32| format!("MODEL {number}\n{}ENDMDL\n", record(" CA  GLY A", 1, number));
    refused(model(3).replace("MODEL 3", "MODEL x"), &Default::default(), "a model's number");
    assert_eq!(
        xs(model(3) + &model(7), AtomSelection { model: Some(7), ..Default::default() }),
        [[7]]
    );
}
