//! The rules for the characters of templates and exemplars.

use super::{Pass, Token};
use crate::input::slot::Slot;
use crate::input::text::is_space;
use crate::input::{Kind, Options, exemplar};

impl Pass<'_, '_, '_> {
    pub(super) fn is_own_cell(&self, byte: u8) -> bool {
        let Options { kind, exemplar_characters, .. } = self.scanner.options;
        match kind {
            Kind::Exemplars => exemplar::slot(byte, exemplar_characters).is_some(),
            _ => kind.is_template() && b"XxOo".contains(&byte),
        }
    }

    /// Takes `byte` if it is the mark of a template.
    pub(super) fn template_mark(&mut self, byte: u8) -> bool {
        let is_mark = self.scanner.options.kind.is_template() && self.is_own_cell(byte);
        if is_mark {
            self.state().dash_is_frame = true;
            self.cell(if byte.eq_ignore_ascii_case(&b'X') { Slot::X } else { Slot::O }, 1);
        }
        is_mark
    }

    /// Takes `byte` if it starts a cell or the mask of an exemplar.
    pub(super) fn exemplar_cell(&mut self, byte: u8) -> bool {
        let Options { kind: Kind::Exemplars, exemplar_characters, .. } = self.scanner.options
        else {
            return false;
        };
        if byte == b'{' && self.cells == 0 {
            self.mask();
            return true;
        }
        let stands_alone = is_space(self.peek(1)) || self.is_own_cell(self.peek(1));
        let Some(slot) = exemplar::slot(byte, exemplar_characters).filter(|_| stands_alone) else {
            return false;
        };
        if self.cells == 0 {
            self.state().spaced = self.peek(1) == b' ' || self.peek(2) == b' ';
        }
        self.state().dash_is_frame = true;
        match exemplar::doubled_slot(self.rest).filter(|_| self.scanner.state.spaced) {
            Some(doubled) => self.cell(doubled, 2),
            None => self.cell(slot, 1),
        }
        true
    }

    fn mask(&mut self) {
        self.skip(1);
        let (text, is_closed) = self.take_until(b'}');
        match exemplar::mask(text).filter(|_| is_closed) {
            Some(slots) => slots.for_each(|slot| self.cell(slot, 0)),
            None => {
                self.rest = &[];
                (self.sink)(Token::BadMask);
            }
        }
    }
}
