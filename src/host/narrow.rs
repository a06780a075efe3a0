//! Narrowing a number that must fit. A cast would wrap in silence, and the count would be wrong.

/// Where the compiler can see that `value` fits, this costs nothing.
#[inline(always)]
#[track_caller]
pub(crate) fn narrow<From, To: TryFrom<From>>(value: From) -> To {
    match To::try_from(value) {
        Ok(narrowed) => narrowed,
        Err(_) => panic!("a number outgrew its field"),
    }
}

#[test]
#[should_panic = "outgrew its field"]
fn a_number_that_does_not_fit_is_never_wrapped() {
    narrow::<u32, u16>(1 << 16);
}
