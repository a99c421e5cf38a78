import type { Project } from './project.ts'

export const projects: Project[] = [
  {
    tool: 'cargo',
    install: { conda: ['rust'] },
    files: {
      'Cargo.toml': '[package]\nname = "demo"\nversion = "1.0.0"\nedition = "2021"\n',
      'src/main.rs': `fn main() {
    let unused = 1;
    panic!("no config");
}

#[test]
fn ok() {}

#[test]
fn bad() {
    assert_eq!(1, 2);
}
`,
    },
    healthy: ['cargo build', 'cargo test ok', 'cargo clippy', 'cargo fmt --check'],
    broken: [
      'cargo test',
      'cargo run',
      'cargo clippy -- -D warnings',
      { setup: 'echo "const A: u8 = true;" >>src/main.rs', run: 'cargo check' },
      { setup: 'echo "fn  f() {}" >>src/main.rs', run: 'cargo fmt --check', needsLines: 20 },
      { setup: 'printf "[dependencies]\\nnosuch = \\"1\\"" >>Cargo.toml', run: 'cargo build' },
      { setup: 'echo [ >>Cargo.toml', run: 'cargo build', needsLines: 5 },
      { run: 'cargo test nosuch', needsLines: 3, exitsZero: true },
    ],
  },
]
