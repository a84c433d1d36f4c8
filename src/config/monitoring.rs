//! The `[log]` and `[monitor]` tables: how an operator watches the bot.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Log {
    pub format: LogFormat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    #[default]
    #[serde(alias = "Text", alias = "TEXT")]
    Text,
    #[serde(alias = "Json", alias = "JSON")]
    Json,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Monitor {
    port: Option<u16>,
    address: Option<IpAddr>,
}

impl Monitor {
    /// Where to listen, if at all.
    pub fn socket(&self) -> Option<SocketAddr> {
        let address = self.address.unwrap_or(Ipv4Addr::LOCALHOST.into());
        Some(SocketAddr::new(address, self.port?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listener_is_off_without_a_port_and_on_loopback_with_one() {
        let socket = |text| toml::from_str::<Monitor>(text).unwrap().socket();
        assert_eq!(socket(""), None);
        assert_eq!(socket("address = '::1'"), None);
        assert_eq!(socket("port = 9464"), "127.0.0.1:9464".parse().ok());
    }
}
