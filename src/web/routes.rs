//! Every route. The test for unauthorised access reads their paths from this file, so it covers
//! a new one by default.

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};

use super::failure::Failure;
use super::site::Site;
use super::{act, assets, club, game, guard, home, puzzle, sign_in};

pub fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/", get(home::page))
        .route("/events", get(home::events))
        .route("/sign-in", get(sign_in::page).post(sign_in::exchange))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/act", post(act::act))
        .route("/game/{game}", get(game::page))
        .route("/game/{game}/events", get(game::events))
        .route("/game/{game}/pgn", get(game::pgn))
        .route("/puzzle", get(puzzle::page).post(puzzle::act))
        .route("/club/{club}", get(club::front))
        .route("/club/{club}/events", get(club::events))
        .route("/club/{club}/{section}/{number}", get(club::section))
        .route("/static/{version}/{file}", get(assets::serve))
        .fallback(async || Failure::NotFound)
        .layer(DefaultBodyLimit::max(guard::LARGEST_BODY))
        .layer(from_fn_with_state(Arc::clone(&site), sign_in::identify))
        .layer(from_fn_with_state(Arc::clone(&site), guard::check))
        .with_state(site)
}
