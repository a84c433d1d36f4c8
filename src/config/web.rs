//! The `[web]` table: where the web board listens, and the address that its links use.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;

use axum::http::Uri;
use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Web {
    /// With 0, the system chooses a free one.
    pub port: Option<u16>,
    address: IpAddr,
    url: Option<Origin>,
    /// From one network address.
    pub requests_per_minute: NonZeroU32,
    /// The pages that may be following a game at once.
    pub streams: usize,
    pub streams_per_address: usize,
}

/// A scheme and a host, written as a browser writes them in its `Origin` header.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct Origin(String);

impl Default for Web {
    fn default() -> Self {
        Self {
            port: None,
            address: Ipv4Addr::LOCALHOST.into(),
            url: None,
            requests_per_minute: const { NonZeroU32::new(1800).unwrap() },
            streams: 2000,
            streams_per_address: 100,
        }
    }
}

impl Web {
    /// Where to listen, if at all.
    pub fn socket(&self) -> Option<SocketAddr> {
        Some(SocketAddr::new(self.address, self.port?))
    }

    /// The public address, with no slash at its end.
    pub fn url(&self) -> Option<&str> {
        self.url.as_ref().map(|origin| origin.0.as_str())
    }
}

impl TryFrom<String> for Origin {
    type Error = &'static str;

    fn try_from(typed: String) -> Result<Self, Self::Error> {
        const ADVICE: &str = "give the scheme and the host alone, as in https://chess.example.org";
        let uri: Uri = typed.trim().to_lowercase().parse().map_err(|_| ADVICE)?;
        let (Some(scheme @ ("http" | "https")), Some(authority), "/", None) =
            (uri.scheme_str(), uri.authority(), uri.path(), uri.query())
        else {
            return Err(ADVICE);
        };
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.:[]".contains(c);
        if authority.host().is_empty() || !authority.as_str().chars().all(is_plain) {
            return Err(ADVICE);
        }
        let usual_port = if scheme == "https" { ":443" } else { ":80" };
        let host = authority.as_str().trim_end_matches(usual_port);
        Ok(Self(format!("{scheme}://{host}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_written_as_a_browser_would_write_its_origin() {
        let read = |typed: &str| Origin::try_from(typed.to_owned()).ok().map(|it| it.0);
        for (typed, origin) in [
            (
                " HTTPS://Chess.Example.org:443/ ",
                "https://chess.example.org",
            ),
            ("http://[::1]:8080", "http://[::1]:8080"),
        ] {
            assert_eq!(read(typed).as_deref(), Some(origin));
        }
        for wrong in [
            "chess.example.org",
            "https://example.org/chess",
            "https://me@example.org",
            "ftp://example.org",
            "",
        ] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
