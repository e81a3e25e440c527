//! Builds without `core`, so that no library for AArch64 need be installed.
#![feature(no_core, lang_items, intrinsics)]
#![allow(internal_features)]
#![no_core]

#[lang = "pointee_sized"]
trait PointeeSized {}
#[lang = "meta_sized"]
trait MetaSized: PointeeSized {}
#[lang = "sized"]
trait Sized: MetaSized {}
#[lang = "copy"]
trait Copy {}
impl Copy for u8 {}
impl Copy for u32 {}
impl Copy for usize {}
impl<T> Copy for *const T {}
impl<T> Copy for *mut T {}

#[rustc_intrinsic]
fn wrapping_add<T: Copy>(a: T, b: T) -> T;
#[rustc_intrinsic]
fn wrapping_sub<T: Copy>(a: T, b: T) -> T;
#[rustc_intrinsic]
fn wrapping_mul<T: Copy>(a: T, b: T) -> T;
#[rustc_intrinsic]
unsafe fn offset<Pointer, Count>(pointer: Pointer, count: Count) -> Pointer;

#[unsafe(no_mangle)]
unsafe extern "C" fn scale(out: *mut u32, a: *const u32, n: u32) {
    let mut i = 0;
    while let 1.. = wrapping_sub(n as usize, i) {
        unsafe { *offset(out, i) = wrapping_add(wrapping_mul(*offset(a, i), 3), 1) };
        i = wrapping_add(i, 1);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn find(a: *const u8, n: u32, wanted: u8) -> i32 {
    let mut i = 0;
    while let 1.. = wrapping_sub(n as usize, i) {
        if let 0 = wrapping_sub(unsafe { *offset(a, i) }, wanted) {
            return i as i32;
        }
        i = wrapping_add(i, 1);
    }
    0xffff_ffff_u32 as i32
}
