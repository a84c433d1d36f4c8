//! The limits on requests and on open streams, for each network address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};

use axum::http::HeaderMap;
use prometheus_client::metrics::gauge::Gauge;

use super::failure::Failure;
use crate::config;
use crate::runtime::{Clock, Pace, Throttle, locked};

/// The network address that limits count against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Client {
    /// A proxy on this machine or its network adds the address that it saw to `X-Forwarded-For`.
    /// Whatever stands before that is only the visitor's own claim.
    pub fn of(peer: IpAddr, headers: &HeaderMap) -> Self {
        let is_proxy = match peer.to_canonical() {
            IpAddr::V4(peer) => peer.is_loopback() || peer.is_private(),
            IpAddr::V6(peer) => peer.is_loopback() || peer.is_unique_local(),
        };
        let last = headers.get_all("x-forwarded-for").into_iter().next_back();
        let forwarded =
            last.and_then(|it| it.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        let address = forwarded.filter(|_| is_proxy).unwrap_or(peer);
        Self(match address.to_canonical() {
            // One household has a whole /64.
            IpAddr::V6(address) if !address.is_loopback() => {
                Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
            }
            address => address,
        })
    }
}

pub struct Limits {
    settings: config::Web,
    requests: Mutex<Throttle<Client>>,
    streams: Arc<Mutex<Streams>>,
}

struct Streams {
    total: Gauge,
    by_client: HashMap<Client, usize>,
}

/// One open stream, counted for as long as this exists.
pub struct StreamPermit {
    client: Client,
    streams: Arc<Mutex<Streams>>,
}

impl Limits {
    /// `total` is kept at the number of open streams.
    pub fn new(settings: config::Web, total: Gauge) -> Self {
        let by_client = HashMap::new();
        Self {
            settings,
            requests: Mutex::default(),
            streams: Arc::new(Mutex::new(Streams { total, by_client })),
        }
    }

    pub fn admits_request(&self, client: Client) -> bool {
        let rate = self.settings.requests_per_minute.get();
        locked(&self.requests).admit(client, rate, Clock::Real.now()) == Pace::Fine
    }

    pub fn open_stream(&self, client: Client) -> Result<StreamPermit, Failure> {
        let mut streams = locked(&self.streams);
        let own = streams.by_client.get(&client).copied().unwrap_or(0);
        // Behind a proxy that does not pass addresses on, everybody is this machine.
        let has_too_many = own >= self.settings.streams_per_address && !client.0.is_loopback();
        if has_too_many || streams.total.get() as usize >= self.settings.streams {
            return Err(Failure::TooManyStreams);
        }
        streams.total.inc();
        streams.by_client.insert(client, own + 1);
        Ok(StreamPermit {
            client,
            streams: Arc::clone(&self.streams),
        })
    }
}

impl Drop for StreamPermit {
    fn drop(&mut self) {
        let mut streams = locked(&self.streams);
        streams.total.dec();
        if let Some(own @ 2..) = streams.by_client.remove(&self.client) {
            streams.by_client.insert(self.client, own - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_nearby_proxy_is_believed_and_only_for_what_it_saw() {
        for (peer, forwarded, client) in [
            ("127.0.0.1", "198.51.100.1, 203.0.113.7", "203.0.113.7"),
            ("::ffff:172.17.0.1", "203.0.113.7", "203.0.113.7"),
            ("203.0.113.9", "127.0.0.1", "203.0.113.9"),
            ("::1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
            ("127.0.0.1", "nonsense", "127.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            let found = Client::of(peer.parse().unwrap(), &headers);
            assert_eq!(found, Client(client.parse().unwrap()));
        }
    }
}
