//! Reading tables of points from disk, in the forms that programs save them.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};

use rand::RngExt;
use tda_kit::io::{Data, Number, read};
use tda_kit::mm::{PointCloud, Seed};
use xtask::Result;

use super::{Race, Row};

struct Table {
    name: &'static str,
    rows: usize,
    columns: usize,
    separator: &'static str,
    /// What stands before the number in each row's quoted name, if rows have names, as R's do.
    index: Option<&'static str>,
    spell: fn(f64) -> String,
}

const FULL: Table = Table {
    name: "300,000 × 3, 17 digits",
    rows: 300_000,
    columns: 3,
    separator: ",",
    index: None,
    spell: |x| Number(x).to_string(),
};

const TABLES: [Table; 8] = [
    FULL,
    Table { name: "300,000 × 3, 6 decimals", spell: |x| format!("{x:.6}"), ..FULL },
    Table {
        name: "300,000 × 3, savetxt's 19 digits",
        separator: " ",
        spell: |x| format!("{x:.18e}"),
        ..FULL
    },
    Table { name: "300,000 × 3, R's row names", index: Some(""), ..FULL },
    Table { name: "300,000 × 3, names that hold commas", index: Some("site, "), ..FULL },
    Table { name: "20 × 30,000, 17 digits", rows: 20, columns: 30_000, ..FULL },
    Table {
        name: "2,000 × 784 integers",
        rows: 2000,
        columns: 784,
        spell: |x| format!("{:.0}", 255.0 * x.abs()),
        ..FULL
    },
    Table { name: "1,000 × 3, 17 digits", rows: 1000, ..FULL },
];

pub(super) fn rows(race: &mut Race) -> Result {
    for table in TABLES.iter().filter(|table| race.wants("tables", table.name)).collect::<Vec<_>>()
    {
        let path = race.scratch("table.csv");
        table.write(&path)?;
        let first = usize::from(table.index.is_some());
        let end = first + table.columns;
        let peers = ["tables", &path, table.separator, &first.to_string(), &end.to_string()];
        let ours =
            || match read(BufReader::new(File::open(&path)?), &path, &Default::default())?.data {
                Data::Points(cloud) => Ok(cloud),
                other => Err(other.describe().into()),
            };
        let answer = |cloud: &PointCloud| {
            vec![cloud.coords().len() as f64, cloud.coords().iter().map(|x| x.abs()).sum()]
        };
        race.row(
            &Row { group: "tables", name: table.name, peers: &peers, items: 1 },
            ours,
            answer,
        )?;
    }
    Ok(())
}

impl Table {
    fn write(&self, path: &str) -> Result {
        let (mut file, mut rng) = (BufWriter::new(File::create(path)?), Seed(0).stream("race", 0));
        let mut write_row = |name: &str, cells: Vec<String>| {
            let index =
                self.index.map_or(String::new(), |_| format!("\"{name}\"{}", self.separator));
            writeln!(file, "{index}{}", cells.join(self.separator))
        };
        write_row("", (0..self.columns).map(|column| format!("x{column}")).collect())?;
        for row in 1..=self.rows {
            write_row(
                &format!("{}{row}", self.index.unwrap_or_default()),
                (0..self.columns).map(|_| (self.spell)(rng.random_range(-1.0..1.0))).collect(),
            )?;
        }
        Ok(file.flush()?)
    }
}
