// Packs each glyph into 15 bits, so that an octal digit stands for a row.
use std::io::{self, BufRead};

const DIGITS: [u32; 10] = [
    0o75557, 0o11111, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717,
];

fn code(rows: &[String]) -> Option<usize> {
    (0..rows[0].len()).step_by(4).try_fold(0, |code, left| {
        let cells = rows.iter().flat_map(|row| row[left..left + 3].bytes());
        let mask = cells.fold(0, |mask, cell| mask << 1 | u32::from(cell == b'*'));
        Some(code * 10 + DIGITS.iter().position(|&digit| digit == mask)?)
    })
}

fn main() {
    let rows: Vec<String> = io::stdin().lock().lines().map(Result::unwrap).collect();
    match code(&rows) {
        Some(code) if code % 6 == 0 => println!("BEER!!"),
        _ => println!("BOOM!!"),
    }
}
