//! The coordinate section of the wwPDB format, version 3.3, whose fields lie in fixed columns.

use super::Atom;
use crate::text::{coordinate, lines, parse};
use crate::{Error, Result};

pub(crate) fn read(text: &str) -> Result<Vec<Atom<'_>>> {
    let (mut atoms, mut model, mut models) = (Vec::new(), 1, 0);
    let mut open_model = None;
    for (number, line) in lines(text) {
        // Past 99,999 atoms some programs let the serial number run into the record's name.
        if line.starts_with("ATOM ") || line.starts_with("HETATM") || line == "ATOM" {
            atoms.push(atom(line, model).map_err(|error| error.at(number))?);
        } else if let Some(serial) = line.strip_prefix("MODEL") {
            models += 1;
            let serial = serial.split_whitespace().next();
            model = serial
                .map_or(Ok(models), |_| parse(serial, "a model's number"))
                .map_err(|error| error.at(number))?;
            open_model = Some(number);
        } else if line.starts_with("ENDMDL") {
            open_model = None;
        } else if line.trim_end() == "END" {
            // Trajectories part their frames with END alone.
            (model, open_model) = (model.saturating_add(1), None);
        }
    }
    match open_model {
        Some(number) => {
            Err(Error::expected("ENDMDL to close this model (is the file cut off?)", "").at(number))
        }
        None => Ok(atoms),
    }
}

fn atom(line: &str, model: usize) -> Result<Atom<'_>> {
    // Columns count from 1 and include both ends, as in the specification.
    let field = |first: usize, last: usize| {
        let field = line.get(first - 1..last).map(str::trim);
        field.ok_or_else(|| {
            Error::expected("an atom record with coordinates in columns 31 to 54", line)
        })
    };
    let axis = |first: usize| {
        coordinate(Some(field(first, first + 7)?)).map_err(|error| error.in_cell(0, first - 1))
    };
    Ok(Atom {
        model,
        position: [axis(31)?, axis(39)?, axis(47)?],
        name: field(13, 16)?,
        alternate: field(17, 17)?,
        residue_name: field(18, 20)?,
        chain: field(22, 22)?,
        residue: (field(23, 26)?, field(27, 27)?),
        hetero: line.starts_with("HETATM"),
    })
}
