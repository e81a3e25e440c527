#![no_std]

#[unsafe(no_mangle)]
pub fn position(values: &[i32], wanted: i32) -> Option<usize> {
    values.iter().position(|&value| value == wanted)
}

#[unsafe(no_mangle)]
pub fn any(values: &[f32], limit: f32) -> bool {
    values.iter().any(|&value| value > limit)
}

#[unsafe(no_mangle)]
pub fn checked_filter(out: &mut [i32], values: &[i32]) -> usize {
    let mut count = 0;
    for &value in values {
        if value > 0 {
            out[count] = value;
            count += 1;
        }
    }
    count
}

#[unsafe(no_mangle)]
pub fn checked_sum(out: &mut [i32], a: &[i32], b: &[i32]) {
    for index in 0..out.len() {
        out[index] = a[index].wrapping_add(b[index]);
    }
}
