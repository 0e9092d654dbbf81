# shellcheck shell=bash disable=SC2154 # tests/bench/run sets these variables

riscv_daxpy() {
    local rounds=4000 theirs result
    riscv64-linux-gnu-as -march=rv64gcv --defsym ROUNDS=$rounds --defsym "GROUPING=$1" \
        "$here/riscv/daxpy.s" -o daxpy.o
    riscv64-linux-gnu-ld --no-relax daxpy.o -o daxpy
    best 3 qemu-riscv64 -cpu rv64,v=true,vlen=1024,vext_spec=v1.0 ./daxpy
    theirs=$wall result=$(cat out)
    best 10 "$chime" run daxpy --set vlen=1024
    expect "$result"
    row "RVV DAXPY at m$((1 << $1)), VLEN 1024" "$wall * 1e9 / ($rounds * 4096)" ns/element
    row "  its speed over qemu-riscv64's" "$theirs / $wall" times "at least 10"
}

bench_riscv() {
    local rounds=20000000 theirs result
    riscv_daxpy 0
    riscv_daxpy 3
    best 5 "$chime" run "$here/integers.s" -D ROUNDS=$rounds
    theirs=$user result=$(grep -xE -- '-?[0-9]+' out)
    best 5 "$chime" run "$here/riscv/integers.s" -D ROUNDS=$rounds
    expect "$result"
    row "Integer loop in RISC-V" "6 * $rounds / $user / 1e6" M/s
    row "  its rate over DLXV's" "$theirs / $user" times "at least 0.5"
}
