//! The browser's storage, which may be blocked or full.

use leptos::prelude::window;
use replan::session::{Storage, StorageFull};

#[derive(Clone, Copy)]
pub enum BrowserStorage {
    /// Shared by every tab, and kept between visits.
    Local,
    /// This tab's own, which lasts through a reload.
    Tab,
}

impl BrowserStorage {
    fn area(self) -> Option<web_sys::Storage> {
        let area = match self {
            Self::Local => window().local_storage(),
            Self::Tab => window().session_storage(),
        };
        area.ok().flatten()
    }
}

impl Storage for BrowserStorage {
    fn get(&self, key: &str) -> Option<String> {
        if key.starts_with("replan:work:") {
            // Should opening this work crash, `failure.js` finds the visitor's text by its key.
            let _ = gloo::utils::document_element().set_attribute("data-work-key", key);
        }
        self.area()?.get_item(key).ok().flatten()
    }

    fn set(&self, key: &str, value: &str) -> Result<(), StorageFull> {
        self.area()
            .ok_or(StorageFull)?
            .set_item(key, value)
            .map_err(|_| StorageFull)
    }

    fn remove(&self, key: &str) {
        if let Some(area) = self.area() {
            let _ = area.remove_item(key);
        }
    }

    fn keys(&self) -> Vec<String> {
        let Some(area) = self.area() else {
            return Vec::new();
        };
        (0..area.length().unwrap_or(0))
            .filter_map(|index| area.key(index).ok()?)
            .collect()
    }
}
