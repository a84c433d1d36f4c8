//! The hosts that may be contacted: Discord's own, or only the one that `api_url` names.

use anyhow::{Context, Result};
use reqwest::Url;

use super::Route;

const DISCORD: &str = "https://discord.com";
const CDN_HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];

pub struct Hosts {
    custom: Option<Url>,
}

impl Hosts {
    /// Reads `api_url`, with or without the `/api/v10` that every route begins with.
    pub fn new(api_url: Option<&str>) -> Result<Self> {
        let parse = |url: &str| {
            let base = url.trim().trim_end_matches('/');
            (Url::parse(base.trim_end_matches("/v10").trim_end_matches("/api")).ok())
                .filter(|url| matches!(url.scheme(), "http" | "https"))
                .context("`api_url` under [discord] must begin with http:// or https://")
        };
        Ok(Self {
            custom: api_url.map(parse).transpose()?,
        })
    }

    pub fn is_custom(&self) -> bool {
        self.custom.is_some()
    }

    pub fn url_of(&self, route: &Route) -> String {
        let base = self.custom.as_ref().map_or(DISCORD, Url::as_str);
        format!("{}/api/v10/{}", base.trim_end_matches('/'), route.path)
    }

    /// Whether the token may be sent to a gateway at `url`.
    pub fn has_gateway_at(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| match &self.custom {
            Some(custom) => url.host() == custom.host(),
            None => url.scheme() == "wss",
        })
    }

    pub fn has_attachment_at(&self, url: &str) -> bool {
        Url::parse(url).is_ok_and(|url| match &self.custom {
            Some(custom) => url.origin() == custom.origin(),
            None => {
                (url.scheme(), url.port()) == ("https", None)
                    && url.host_str().is_some_and(|host| CDN_HOSTS.contains(&host))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attachments_come_from_discords_hosts_or_only_from_the_custom_one() {
        let [usual, custom] =
            [None, Some("http://127.0.0.1:81")].map(|url| Hosts::new(url).unwrap());
        for (url, usually, with_custom) in [
            ("https://cdn.discordapp.com/a.pgn", true, false),
            ("http://cdn.discordapp.com/a.pgn", false, false),
            ("https://cdn.discordapp.com.example/a.pgn", false, false),
            (
                "https://cdn.discordapp.com@other.example/a.pgn",
                false,
                false,
            ),
            ("http://127.0.0.1:81/a.pgn", false, true),
            ("http://127.0.0.1:82/a.pgn", false, false),
        ] {
            assert_eq!(usual.has_attachment_at(url), usually, "{url}");
            assert_eq!(custom.has_attachment_at(url), with_custom, "{url}");
        }
    }

    #[test]
    fn a_custom_url_may_be_written_with_the_apis_path() {
        let gateway = |url| Hosts::new(url).unwrap().url_of(&Route::gateway());
        for url in [
            "http://api:81",
            " http://api:81/ ",
            "http://api:81/api/v10/",
        ] {
            assert_eq!(gateway(Some(url)), "http://api:81/api/v10/gateway/bot");
        }
        assert_eq!(gateway(None), "https://discord.com/api/v10/gateway/bot");
        assert!(Hosts::new(Some("localhost:81")).is_err());
    }
}
