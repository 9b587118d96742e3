//! A partial coupling of two distributions, which grows along alternating paths.

/// Mass moved so far from the rows (one distribution) to the columns (the other).
#[derive(Clone)]
pub(crate) struct Plan {
    /// What each row has yet to send.
    pub(crate) supply: Vec<f64>,
    /// What each column has yet to receive.
    pub(crate) demand: Vec<f64>,
    /// The rows that send to each column, with the amounts.
    pub(crate) senders: Vec<Vec<(usize, f64)>>,
    /// The mass of the rows.
    pub(crate) total: f64,
    /// Amounts below this are what rounding left of weights that should have canceled.
    dust: f64,
    /// The row from which the current search reached each column.
    pub(crate) row_before: Vec<usize>,
    /// The column from which the current search reached each row.
    pub(crate) column_before: Vec<usize>,
}

impl Plan {
    pub(crate) fn new(supply: Vec<f64>, demand: Vec<f64>) -> Self {
        Self {
            total: supply.iter().sum(),
            dust: 0.0,
            senders: vec![Vec::new(); demand.len()],
            row_before: vec![0; demand.len()],
            column_before: vec![0; supply.len()],
            supply,
            demand,
        }
    }

    /// Starts from the positive masses of two distributions.
    pub(crate) fn coupling(rows: &[f64], columns: &[f64]) -> Self {
        // Both sides get the same total without a division, so whole weights give exact flows.
        let (row_total, column_total): (f64, f64) = (rows.iter().sum(), columns.iter().sum());
        let supply: Vec<f64> = rows.iter().map(|mass| mass * column_total).collect();
        let demand: Vec<f64> = columns.iter().map(|mass| mass * row_total).collect();
        let least = supply.iter().chain(&demand).copied().fold(f64::INFINITY, f64::min);
        let total = row_total * column_total;
        Self { total, dust: (1e-14 * total).min(1e-3 * least), ..Self::new(supply, demand) }
    }

    /// The share of the mass that is yet to be sent, leaving out dust.
    pub(crate) fn unsent(&self) -> f64 {
        let share = self.supply.iter().sum::<f64>() / self.total;
        let all_dust = self.dust * (self.supply.len() + self.demand.len()) as f64 / self.total;
        if share <= all_dust { 0.0 } else { share.min(1.0) }
    }

    /// Sends as much as it can along the search's path from the row `root` to the column `end`.
    pub(crate) fn augment(&mut self, root: usize, end: usize) {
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
