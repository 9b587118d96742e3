//! A partial coupling of two distributions, which grows along alternating paths.

use super::BarcodeDistribution;

/// Mass moved so far from the rows (one distribution) to the columns (the other).
#[derive(Clone)]
pub(super) struct Plan {
    /// What each row has yet to send.
    pub(super) supply: Vec<f64>,
    /// What each column has yet to receive.
    pub(super) demand: Vec<f64>,
    /// The rows that send to each column, with the amounts.
    pub(super) senders: Vec<Vec<(usize, f64)>>,
    /// The mass of either side.
    pub(super) total: f64,
    /// Amounts below this are what rounding left of weights that should have canceled.
    dust: f64,
    /// The row from which the current search reached each column.
    pub(super) row_before: Vec<usize>,
    /// The column from which the current search reached each row.
    pub(super) column_before: Vec<usize>,
}

impl Plan {
    pub(super) fn new(rows: &BarcodeDistribution, columns: &BarcodeDistribution) -> Self {
        // Both sides get the same total without a division, so whole weights give exact flows.
        let (rows, columns) = (&rows.masses, &columns.masses);
        let (row_total, column_total): (f64, f64) = (rows.iter().sum(), columns.iter().sum());
        let supply: Vec<f64> = rows.iter().map(|mass| mass * column_total).collect();
        let demand: Vec<f64> = columns.iter().map(|mass| mass * row_total).collect();
        let least = supply.iter().chain(&demand).copied().fold(f64::INFINITY, f64::min);
        Self {
            supply,
            demand,
            dust: (1e-14 * row_total * column_total).min(1e-3 * least),
            senders: vec![Vec::new(); columns.len()],
            total: row_total * column_total,
            row_before: vec![0; columns.len()],
            column_before: vec![0; rows.len()],
        }
    }

    /// The share of the mass that is yet to be sent, leaving out dust.
    pub(super) fn unsent(&self) -> f64 {
        let share = self.supply.iter().sum::<f64>() / self.total;
        let all_dust = self.dust * (self.supply.len() + self.demand.len()) as f64 / self.total;
        if share <= all_dust { 0.0 } else { share.min(1.0) }
    }

    /// Sends as much as it can along the search's path from the row `root` to the column `end`.
    pub(super) fn augment(&mut self, root: usize, end: usize) {
        let mut amount = self.supply[root].min(self.demand[end]);
        let mut row = self.row_before[end];
        while row != root {
            let column = self.column_before[row];
            let sent = self.senders[column].iter().find(|sender| sender.0 == row);
            amount = amount.min(sent.map_or(0.0, |sender| sender.1));
            row = self.row_before[column];
        }
        for left in [&mut self.supply[root], &mut self.demand[end]] {
            *left = if *left - amount > self.dust { *left - amount } else { 0.0 };
        }
        let mut column = end;
        loop {
            let row = self.row_before[column];
            self.send(row, column, amount);
            if row == root {
                break;
            }
            column = self.column_before[row];
            self.send(row, column, -amount);
        }
    }

    fn send(&mut self, row: usize, column: usize, amount: f64) {
        let senders = &mut self.senders[column];
        match senders.iter_mut().find(|sender| sender.0 == row) {
            Some(sender) => sender.1 += amount,
            None => senders.push((row, amount)),
        }
        senders.retain(|sender| sender.1 > self.dust);
    }
}
