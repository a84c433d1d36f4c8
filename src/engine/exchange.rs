//! What a move wins or loses once every capture on its square has been played out.

use crate::chess::{Move, Position, Role};

/// In centipawns. The king's is so high that it never takes a guarded man.
pub fn worth(role: Role) -> i32 {
    match role {
        Role::King => 10_000,
        _ => 100 * i32::from(role.points()),
    }
}

/// What `played` wins at once, by capture and promotion.
pub fn material_gain(played: Move) -> i32 {
    let promotion = |role| worth(role) - worth(Role::Pawn);
    played.capture.map_or(0, worth) + played.promotion().map_or(0, promotion)
}

/// Whether `played` loses material when both sides take with their cheapest man for as long as it
/// pays. Pins are ignored.
pub fn loses_material(position: &Position, played: Move) -> bool {
    let (board, us) = (position.board(), position.turn());
    let mut occupied = board.occupied() ^ played.from;
    let mut balance = material_gain(played);
    let mut exposed = played.promotion().unwrap_or(played.role);
    let mut side = !us;
    loop {
        let sign = if side == us { 1 } else { -1 };
        let satisfied = |balance: i32| (balance >= 0) == (side == us);
        if satisfied(balance) || !satisfied(balance + sign * worth(exposed)) {
            return balance < 0;
        }
        let attackers = board.attackers_through(played.to, side, occupied) & occupied;
        let cheapest = Role::ALL
            .into_iter()
            .find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
        let Some((role, from)) = cheapest else {
            return balance < 0;
        };
        balance += sign * worth(exposed);
        occupied ^= from;
        exposed = role;
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    #[test]
    fn an_exchange_is_played_out_to_its_end() {
        for (fen, played, loses) in [
            ("4k3/8/8/3p4/8/8/8/3RK3", "d1d5", false),
            ("4k3/8/4p3/3p4/8/8/8/3RK3", "d1d5", true),
            ("4k3/8/4p3/3n4/8/2N5/8/4K3", "c3d5", false),
            ("3rk3/8/8/3p4/8/8/3R4/3RK3", "d2d5", false),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3", "d2d5", true),
            ("4k3/3p4/8/8/8/8/3R4/3RK3", "d2d7", false),
            ("4k3/3p4/8/8/8/8/3R4/4K3", "d2d7", true),
            ("r3k3/2P5/8/8/8/8/8/4K3", "c7c8q", true),
        ] {
            let position = position(fen);
            let played = position.parse_uci(played).unwrap();
            assert_eq!(loses_material(&position, played), loses, "{fen}");
        }
    }
}
