//! One person's tab, used with real input events: a finger, a mouse or a keyboard.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Browser, TIMEOUT};

#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    /// 360 px wide, with a touch screen.
    Phone,
    Desktop,
}

pub struct Tab<'a> {
    browser: &'a Browser,
    session: String,
    device: Device,
}

impl Browser {
    /// A tab with cookies of its own.
    pub fn open(&self, device: Device, url: &str) -> Tab<'_> {
        let call = |method, params| self.call(None, method, params).unwrap();
        let context = call("Target.createBrowserContext", json!({}))["browserContextId"].take();
        let target = json!({"url": "about:blank", "browserContextId": context});
        let target = call("Target.createTarget", target)["targetId"].take();
        let attached = call(
            "Target.attachToTarget",
            json!({"targetId": target, "flatten": true}),
        );
        let tab = Tab {
            browser: self,
            session: attached["sessionId"].as_str().unwrap().into(),
            device,
        };
        let is_phone = device == Device::Phone;
        let (width, height) = if is_phone { (360, 640) } else { (1280, 800) };
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone});
        tab.call("Emulation.setDeviceMetricsOverride", screen);
        tab.call(
            "Emulation.setTouchEmulationEnabled",
            json!({"enabled": is_phone}),
        );
        tab.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        );
        tab.call("Runtime.enable", json!({}));
        tab.call("Log.enable", json!({}));
        tab.visit(url);
        tab
    }
}

fn square(name: &str) -> String {
    format!("document.querySelector('[data-square={name}]')")
}

impl Tab<'_> {
    pub fn call(&self, method: &str, params: Value) -> Value {
        self.browser
            .call(Some(&self.session), method, params)
            .unwrap()
    }

    pub fn visit(&self, url: &str) {
        self.eval("window.isOld = true");
        self.call("Page.navigate", json!({"url": url}));
        self.until("!window.isOld && document.readyState == 'complete'");
    }

    pub fn prefer(&self, feature: &str, value: &str) {
        let features = json!({"features": [{"name": feature, "value": value}]});
        self.call("Emulation.setEmulatedMedia", features);
    }

    pub fn eval(&self, script: &str) -> Value {
        self.try_eval(script)
            .unwrap_or_else(|error| panic!("{script:.200}: {error}"))
    }

    fn try_eval(&self, script: &str) -> Result<Value, Value> {
        let params = json!({"expression": script, "returnByValue": true, "awaitPromise": true});
        let mut result = self
            .browser
            .call(Some(&self.session), "Runtime.evaluate", params)?;
        match result["exceptionDetails"].take() {
            Value::Null => Ok(result["result"]["value"].take()),
            thrown => Err(thrown),
        }
    }

    /// Waits until `condition` holds, through any change of page.
    pub fn until(&self, condition: &str) {
        let started = Instant::now();
        while self.try_eval(&format!("Boolean({condition})")) != Ok(true.into()) {
            let page = || self.eval("location + '\\n' + document.body.innerText");
            assert!(
                started.elapsed() < TIMEOUT,
                "never: {condition}, on {}",
                page()
            );
            std::thread::sleep(Duration::from_millis(40));
        }
    }

    pub fn until_it_says(&self, words: &str) {
        self.until(&format!(
            "document.body.innerText.includes({})",
            json!(words)
        ));
    }

    /// `piece` is such as `wP`, or empty for none.
    pub fn until_piece(&self, name: &str, piece: &str) {
        self.until(&format!(
            "({}.dataset.piece ?? '') == '{piece}'",
            square(name)
        ));
    }

    pub fn until_own_turn(&self) {
        self.until("document.title.startsWith('Your move')");
    }

    /// The squares that have this class, in the order of their names.
    pub fn marked(&self, class: &str) -> Value {
        self.eval(&format!(
            "[...document.querySelectorAll('[data-square].{class}')]
                .map(it => it.dataset.square).sort().join(' ')"
        ))
    }

    /// Waits for the player's turn, and plays a move such as `e2e4` by two taps.
    pub fn play(&self, uci: &str) {
        self.until_own_turn();
        self.tap(&uci[..2]);
        self.tap(&uci[2..4]);
    }

    pub fn tap(&self, name: &str) {
        self.stroke(&[self.middle_of(&square(name))], "left", || ());
    }

    /// Presses the button or the link with this name.
    pub fn press(&self, name: &str) {
        let control = format!(
            "[...document.querySelectorAll('button, a')].findLast(
                it => it.checkVisibility() && (it.ariaLabel ?? it.innerText) == {})",
            json!(name)
        );
        self.until(&control);
        self.stroke(&[self.middle_of(&control)], "left", || ());
    }

    /// Drags from one square to another with this mouse `button`, and looks before letting go.
    pub fn drag(&self, uci: &str, button: &str, before_release: impl FnOnce()) {
        let [from, to] = [&uci[..2], &uci[2..4]].map(|name| self.middle_of(&square(name)));
        let along = |part: f64| std::array::from_fn(|it| from[it] + part * (to[it] - from[it]));
        self.stroke(&[0.0, 0.3, 0.7, 1.0].map(along), button, before_release);
    }

    fn middle_of(&self, element: &str) -> [f64; 2] {
        let script = format!(
            "(it => {{
                it.scrollIntoView({{block: 'nearest'}});
                const box = it.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }})({element})"
        );
        serde_json::from_value(self.eval(&script)).unwrap()
    }

    /// Puts a finger or the mouse down on the first point, and lifts it from the last.
    fn stroke(&self, points: &[[f64; 2]], button: &str, before_release: impl FnOnce()) {
        let send = |touch: &str, mouse: &str, [x, y]: [f64; 2]| match self.device {
            Device::Phone => {
                let fingers =
                    Vec::from_iter((touch != "touchEnd").then(|| json!({"x": x, "y": y})));
                self.call(
                    "Input.dispatchTouchEvent",
                    json!({"type": touch, "touchPoints": fingers}),
                )
            }
            Device::Desktop => {
                let event =
                    json!({"type": mouse, "x": x, "y": y, "button": button, "clickCount": 1});
                self.call("Input.dispatchMouseEvent", event)
            }
        };
        send("touchStart", "mousePressed", points[0]);
        for &point in &points[1..] {
            send("touchMove", "mouseMoved", point);
        }
        before_release();
        send("touchEnd", "mouseReleased", points[points.len() - 1]);
    }

    /// Presses a key with a name, such as `Enter`.
    pub fn key(&self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            _ => (0, ""),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Presses Tab until the focus is on something that fits `selector`.
    pub fn tab_to(&self, selector: &str) {
        let script = format!("document.activeElement.matches({})", json!(selector));
        let is_there = |_| self.eval(&script) == true || (self.key("Tab"), false).1;
        assert!(
            (0..40).any(is_there),
            "the Tab key never reaches {selector}"
        );
    }

    pub fn write(&self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Fails if axe-core finds anything, in light or in dark, or if the page is wider than the
    /// screen.
    pub fn check_accessibility(&self) {
        let axe = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/node_modules/axe-core/axe.min.js"
        );
        if self.eval("'axe' in window") == false {
            self.eval(&(std::fs::read_to_string(axe).expect("`npm ci` installs axe-core") + ";0"));
        }
        for scheme in ["dark", "light"] {
            self.prefer("prefers-color-scheme", scheme);
            let found = self.eval(
                "axe.run({preload: false, resultTypes: ['violations']}).then(result =>
                    result.violations.flatMap(it => it.nodes.map(node => [it.id, node.html])))",
            );
            assert_eq!(found, json!([]), "{scheme}: {}", self.eval("location.href"));
        }
        assert_eq!(
            self.eval("document.documentElement.scrollWidth <= visualViewport.width"),
            true
        );
    }
}
