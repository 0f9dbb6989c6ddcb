//! A colour with its opacity.

use std::fmt;

pub(crate) const INK: Colour = Colour::rgb(0x18212f);
pub(crate) const PAPER: Colour = Colour::rgb(0xffffff);
pub(crate) const GREY: Colour = Colour::rgb(0xcfcfcf);
pub(crate) const DARK_GREY: Colour = Colour::rgb(0x858585);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Colour {
    rgb: u32,
    alpha: u8,
}

impl Colour {
    pub const NONE: Self = Self { rgb: 0, alpha: 0 };

    pub const fn rgb(rgb: u32) -> Self {
        Self { rgb, alpha: u8::MAX }
    }

    /// Reads a colour as CSS writes it. Six hexadecimal digits may lack their `#`.
    pub fn parse(text: &str) -> Option<Self> {
        if text == "none" {
            return Some(Self::NONE);
        }
        let svgtypes::Color { red, green, blue, alpha } =
            text.parse().or_else(|_| format!("#{text}").parse()).ok()?;
        Some(Self { rgb: u32::from_be_bytes([0, red, green, blue]), alpha })
    }

    /// Multiplies the opacity by `share`, which is from 0 to 1.
    pub const fn faded(self, share: f32) -> Self {
        Self { alpha: (self.alpha as f32 * share).round() as u8, ..self }
    }

    pub fn is_visible(self) -> bool {
        self.alpha > 0
    }

    pub fn is_like_paper(self) -> bool {
        !self.is_visible() || self.rgb == PAPER.rgb
    }

    /// Writes the opacity even if it is full.
    pub fn with_alpha_digits(self) -> String {
        format!("#{:06x}{:02x}", self.rgb, self.alpha)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.alpha {
            0 => f.write_str("none"),
            u8::MAX => write!(f, "#{:06x}", self.rgb),
            _ => f.write_str(&self.with_alpha_digits()),
        }
    }
}
