//! The `_atom_site` table of a PDBx/mmCIF file, in the syntax of CIF 1.1.

use super::Atom;
use crate::text::{coordinate, parse, split_line};
use crate::{Error, Result};

const CATEGORY: &str = "_atom_site.";

#[derive(Clone, Copy)]
enum Token<'a> {
    Tag(&'a str),
    /// Empty for the bare `.` and `?`, which mean that there is no value.
    Value(&'a str),
    /// `loop_`, or the start of a block or a frame.
    Keyword,
}

struct Tokens<'a> {
    line: &'a str,
    rest: &'a str,
    number: usize,
}

fn strip_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

impl<'a> Tokens<'a> {
    fn next_line(&mut self) -> Option<&'a str> {
        (self.line, self.rest) = (!self.rest.is_empty()).then(|| split_line(self.rest))?;
        self.number += 1;
        Some(self.line)
    }

    fn next(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            self.line = self.line.trim_ascii_start();
            if !self.line.is_empty() && !self.line.starts_with('#') {
                return self.word().map(Some);
            }
            let Some(line) = self.next_line() else { return Ok(None) };
            if let Some(text) = line.strip_prefix(';') {
                // A text field runs to the next line that starts with a semicolon.
                let unclosed = || Error::expected("`;` to end a text field", "");
                while !self.next_line().ok_or_else(unclosed)?.starts_with(';') {}
                self.line = &self.line[1..];
                return Ok(Some(Token::Value(text)));
            }
        }
    }

    fn word(&mut self) -> Result<Token<'a>> {
        let (line, bytes) = (self.line, self.line.as_bytes());
        if let quote @ (b'\'' | b'"') = bytes[0] {
            // A quote closes only before white space, so `'O5''` is O5'.
            let closes = |&at: &usize| {
                bytes[at] == quote && bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace)
            };
            let end = (1..bytes.len()).find(closes).ok_or(Error::OpenQuote)?;
            self.line = &line[end + 1..];
            return Ok(Token::Value(&line[1..end]));
        }
        let (word, rest) =
            line.split_at(bytes.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
        self.line = rest;
        Ok(match word {
            "." | "?" => Token::Value(""),
            _ if word.starts_with('_') => Token::Tag(word),
            _ if ["loop_", "data_", "save_"].iter().any(|k| strip_any_case(word, k).is_some()) => {
                Token::Keyword
            }
            _ => Token::Value(word),
        })
    }
}

/// The table is a loop, tags first, or for a single atom each tag followed by its value.
pub(crate) fn read(text: &str) -> Result<Vec<Atom<'_>>> {
    let mut tokens = Tokens { line: "", rest: text, number: 0 };
    let (mut items, mut row, mut atoms) = (Vec::new(), Vec::new(), Vec::new());
    let (mut columns, mut row_line) = (None, 0);
    while let Some(token) = tokens.next().map_err(|error| error.at(tokens.number))? {
        match token {
            Token::Tag(tag)
                if columns.is_none()
                    && let Some(item) = strip_any_case(tag, CATEGORY) =>
            {
                items.push(item)
            }
            _ if items.is_empty() => {}
            Token::Value(value) => {
                if row.len() == items.len() {
                    let columns = columns.get_or_insert_with(|| Columns::new(&items));
                    atoms.push(columns.atom(&row).map_err(|error| error.at(row_line))?);
                    row.clear();
                }
                row.push(value);
                row_line = tokens.number;
            }
            Token::Tag(_) | Token::Keyword => break,
        }
    }
    if row.len() == items.len() && !row.is_empty() {
        atoms.push(Columns::new(&items).atom(&row).map_err(|error| error.at(row_line))?);
    } else if !row.is_empty() {
        return Err(
            Error::cut_off("values in the last atom's row", items.len(), row.len()).at(row_line)
        );
    }
    Ok(atoms)
}

/// For each field of an atom, the columns that may hold it, the authors' own naming first.
struct Columns([Vec<usize>; 11]);

impl Columns {
    fn new(items: &[&str]) -> Self {
        let fields: [&[&str]; 11] = [
            &["Cartn_x"],
            &["Cartn_y"],
            &["Cartn_z"],
            &["pdbx_PDB_model_num"],
            &["auth_asym_id", "label_asym_id"],
            &["auth_seq_id", "label_seq_id"],
            &["pdbx_PDB_ins_code"],
            &["auth_comp_id", "label_comp_id"],
            &["auth_atom_id", "label_atom_id"],
            &["label_alt_id"],
            &["group_PDB"],
        ];
        let column = |name: &&str| items.iter().position(|item| item.eq_ignore_ascii_case(name));
        Self(fields.map(|names| names.iter().filter_map(column).collect()))
    }

    fn atom<'a>(&self, row: &[&'a str]) -> Result<Atom<'a>> {
        let value = |columns: &Vec<usize>| {
            columns.iter().map(|&j| row[j]).find(|v| !v.is_empty()).unwrap_or_default()
        };
        let [x, y, z, model, chain, number, insertion, residue_name, name, alternate, group] =
            self.0.each_ref().map(value);
        // A standard uncertainty may follow in brackets.
        let axis = |value: &str| coordinate(value.split('(').next());
        Ok(Atom {
            model: if model.is_empty() { 1 } else { parse(Some(model), "a model's number")? },
            chain,
            residue: (number, insertion),
            residue_name,
            name,
            alternate,
            hetero: group == "HETATM",
            position: [axis(x)?, axis(y)?, axis(z)?],
        })
    }
}
