// Keeps the optimiser from removing the work behind a value.
fn keep<T: Copy>(value: &T) -> T {
    unsafe { std::ptr::read_volatile(value) }
}

fn depth(n: usize) -> usize {
    if n == 0 { 0 } else { keep(&depth(n - 1)) + 1 }
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let (mode, text) = line.trim().split_once(' ').unwrap();
    let mut n: usize = text.parse().unwrap();
    if mode == "deep" {
        n = depth(n);
    }
    if mode == "hold" {
        keep(&vec![1u8; n << 20][n]);
    }
    println!("{}", n);
}
