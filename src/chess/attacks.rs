//! Which squares a man attacks, from tables built at compile time.
//!
//! Sliders use "kindergarten" look-ups: one multiplication gathers the six inner squares of a
//! line into an index. The tables take 8 KB and need no searched-for magic numbers.

use super::{Bitboard, Color, Piece, Role, Square};

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_B: u64 = FILE_A << 1;
/// Multiplying by the diagonal c7 to h2 turns the a-file into the top six bits.
const C7_H2: u64 = 0x0004_0810_2040_8000;

/// Builds a table in a constant, where closures cannot be called.
macro_rules! table {
    ($len:expr, $zero:expr, |$index:ident| $value:expr) => {{
        let mut table = [$zero; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

/// Walks from square `from` in each direction, up to and including the first blocker.
const fn walk(from: usize, directions: &[(i8, i8)], blockers: u64) -> u64 {
    let (mut reached, mut index) = (0, 0);
    while index < directions.len() {
        let (files, ranks) = directions[index];
        let mut at = Square::ALL[from];
        while let Some(next) = at.offset(files, ranks) {
            reached |= 1 << next as u8;
            if blockers >> next as u8 & 1 != 0 {
                break;
            }
            at = next;
        }
        index += 1;
    }
    reached
}

const fn leaps(directions: &[(i8, i8)]) -> [u64; 64] {
    table!(64, 0, |from| walk(from, directions, !0))
}

const fn lines(files: i8, ranks: i8) -> [u64; 64] {
    table!(64, 0, |from| walk(
        from,
        &[(files, ranks), (-files, -ranks)],
        0
    ))
}

/// Puts the bits of `inner` on a2 to a7.
const fn on_file_a(inner: usize) -> u64 {
    let (mut squares, mut bit) = (0, 0);
    while bit < 6 {
        squares |= (inner as u64 >> bit & 1) << (8 * (bit + 1));
        bit += 1;
    }
    squares
}

static PAWN: [[u64; 64]; 2] = [leaps(&[(-1, 1), (1, 1)]), leaps(&[(-1, -1), (1, -1)])];
#[rustfmt::skip]
static KNIGHT: [u64; 64] = leaps(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]);
#[rustfmt::skip]
static KING: [u64; 64] = leaps(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]);

static RANKS: [u64; 64] = lines(1, 0);
static FILES: [u64; 64] = lines(0, 1);
static RISING: [u64; 64] = lines(1, 1);
static FALLING: [u64; 64] = lines(1, -1);

/// By file and inner occupancy: the files that a slider reaches, on every rank.
static ACROSS: [[u64; 64]; 8] = table!(8, [0; 64], |file| {
    table!(64, 0, |inner| walk(
        file,
        &[(1, 0), (-1, 0)],
        (inner as u64) << 1
    ) * FILE_A)
});

/// By rank and inner occupancy: the squares of the a-file that a slider reaches.
static ALONG: [[u64; 64]; 8] = table!(8, [0; 64], |rank| {
    table!(64, 0, |inner| walk(
        rank * 8,
        &[(0, 1), (0, -1)],
        on_file_a(inner)
    ))
});

/// Attacks along a `line` that has at most one square on each file.
#[inline]
fn across(from: Square, line: u64, occupied: Bitboard) -> u64 {
    let inner = (occupied.0 & line).wrapping_mul(FILE_B) >> 58;
    ACROSS[from.file() as usize][inner as usize] & line
}

#[inline]
pub fn pawn(color: Color, from: Square) -> Bitboard {
    Bitboard(PAWN[color as usize][from as usize])
}

#[inline]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from as usize])
}

#[inline]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from as usize])
}

#[inline]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let (rising, falling) = (RISING[from as usize], FALLING[from as usize]);
    Bitboard(across(from, rising, occupied) | across(from, falling, occupied))
}

#[inline]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let file = from.file() as u8;
    let inner = (occupied.0 >> file & FILE_A).wrapping_mul(C7_H2) >> 58;
    let along = ALONG[from.rank() as usize][inner as usize] << file;
    Bitboard(along | across(from, RANKS[from as usize], occupied))
}

/// What `piece` attacks from `from`, counting the first man in its way on each line.
#[inline]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawn(piece.color, from),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// What a bishop on `from` attacks on an empty board.
#[inline]
pub fn diagonals(from: Square) -> Bitboard {
    Bitboard(RISING[from as usize] | FALLING[from as usize])
}

/// What a rook on `from` attacks on an empty board.
#[inline]
pub fn straights(from: Square) -> Bitboard {
    Bitboard(RANKS[from as usize] | FILES[from as usize])
}

/// The rank, file or diagonal from `a` through `b`, without `a`. Empty if they share none.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    [&RANKS, &FILES, &RISING, &FALLING]
        .into_iter()
        .map(|lines| Bitboard(lines[a as usize]))
        .find(|line| line.contains(b))
        .unwrap_or_default()
}

/// The squares strictly between two that share a line.
#[inline]
pub fn between(a: Square, b: Square) -> Bitboard {
    let span = (!0 << a as u8) ^ (!0 << b as u8);
    line(a, b) & Bitboard(span) & !Bitboard::from(b)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;
    use Square::*;

    #[test]
    fn look_ups_agree_with_walking_the_board() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..200 {
            let occupied = rng.random::<u64>() & rng.random::<u64>();
            for from in Square::ALL {
                let straight = walk(from as usize, &[(1, 0), (-1, 0), (0, 1), (0, -1)], occupied);
                let diagonal = walk(
                    from as usize,
                    &[(1, 1), (-1, 1), (1, -1), (-1, -1)],
                    occupied,
                );
                assert_eq!(rook(from, Bitboard(occupied)).0, straight);
                assert_eq!(bishop(from, Bitboard(occupied)).0, diagonal);
            }
        }
    }

    #[test]
    fn between_leaves_out_both_ends() {
        assert_eq!(between(B4, E1), [C3, D2].into_iter().collect());
        assert_eq!(between(E1, B4), between(B4, E1));
        assert!(between(G1, F3).is_empty());
    }
}
