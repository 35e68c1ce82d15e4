//! The rounds that a lesson can have.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The player tries the obvious way, and sees it fail.
    Experiment,
    Watch,
    Arrows,
    Aim,
    Alone,
}

impl Stage {
    /// The lesson's progress once this stage is passed, as the preferences store it.
    pub(super) fn progress(self) -> i32 {
        match self {
            Self::Experiment | Self::Watch => 0,
            Self::Arrows => 1,
            Self::Aim => 2,
            Self::Alone => 3,
        }
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Experiment => ptr!("round of a lesson", "Try it"),
            Self::Watch => ptr!("round of a lesson", "Watch"),
            Self::Arrows => ptr!("round of a lesson", "With arrows"),
            Self::Aim => ptr!("round of a lesson", "No arrows"),
            Self::Alone => ptr!("round of a lesson", "On your own"),
        }
    }

    /// The label of a button that leads to this stage.
    pub(super) fn invitation(self) -> String {
        match self {
            Self::Experiment | Self::Watch => tr!("Show Me"),
            Self::Arrows => tr!("Follow the Arrows"),
            Self::Aim => tr!("Try Without Arrows"),
            Self::Alone => tr!("Try On Your Own"),
        }
    }
}
