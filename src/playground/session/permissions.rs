//! What a lesson may put on offer, and what a link may hide.

use engine::data::Text;
use engine::data::words::clip;
use engine::narration::quick_settings;
use engine::scenario::{Scenario, Setting};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::{IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    IntoStaticStr,
    VariantArray,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Plan,
    World,
    /// The Policy tab, with every setting.
    Rules,
    Switches,
    Break,
    Sweep,
    Picker,
    Code,
}

impl Control {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Plan => "Editing the plan",
            Self::World => "World tab",
            Self::Rules => "Policy tab",
            Self::Switches => "Budget and switches",
            Self::Break => "Break the world",
            Self::Sweep => "Try every failure",
            Self::Picker => "Other scenarios and lessons",
            Self::Code => "Code tab",
        }
    }
}

/// A control, or a single setting of the policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(untagged)]
pub enum Permission {
    Control(Control),
    Setting(Setting),
}

impl Permission {
    pub fn all() -> impl Iterator<Item = Self> {
        let controls = Control::VARIANTS.iter().copied().map(Self::Control);
        controls.chain(Setting::all().map(Self::Setting))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Control(control) => control.into(),
            Self::Setting(setting) => setting.into(),
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        Self::all()
            .find(|offer| offer.name() == name)
            .ok_or_else(|| {
                let known: Vec<&str> = Self::all().map(Self::name).collect();
                format!("“{}” is not one of {}", clip(name, 40), known.join(", "))
            })
    }
}

impl Serialize for Permission {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// By hand, because an untagged enum's error would not list the names.
impl<'de> Deserialize<'de> for Permission {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(&Text::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Everything that is on offer at present.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Permissions(Vec<Permission>);

impl Permissions {
    pub fn has(&self, control: Control) -> bool {
        self.0.contains(&Permission::Control(control))
    }

    pub fn has_setting(&self, setting: Setting) -> bool {
        self.has(Control::Rules) || self.names(setting)
    }

    /// Whether the setting is allowed by its own name, and not only as part of the Policy tab.
    pub fn names(&self, setting: Setting) -> bool {
        self.0.contains(&Permission::Setting(setting))
    }

    pub fn without(mut self, control: Control) -> Self {
        self.0
            .retain(|offer| *offer != Permission::Control(control));
        self
    }

    pub fn has_any_setting(&self) -> bool {
        Setting::all().any(|setting| self.has_setting(setting))
    }

    /// Those that are named, and those that the scenario's lanes have as switches.
    pub fn settings(&self, scenario: &Scenario) -> Vec<Setting> {
        let is_switch = |setting: &Setting| {
            scenario
                .lanes
                .iter()
                .any(|policy| quick_settings(policy, scenario).contains(setting))
        };
        let is_offered = |setting: &Setting| {
            self.has_setting(*setting) || self.has(Control::Switches) && is_switch(setting)
        };
        Setting::all().filter(is_offered).collect()
    }

    pub fn has_everything(&self) -> bool {
        Control::VARIANTS.iter().all(|&control| self.has(control))
    }
}

impl FromIterator<Permission> for Permissions {
    fn from_iter<I: IntoIterator<Item = Permission>>(permissions: I) -> Self {
        Self(permissions.into_iter().collect())
    }
}
