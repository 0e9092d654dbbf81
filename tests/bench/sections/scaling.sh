# shellcheck shell=bash disable=SC2154,SC2016,SC1111
# What ten times the input costs in time and memory. Each case should give about 10, or less.

# scaling_measure SIZE STATUS GENERATOR ARGUMENT...: runs chime after the awk statements in
# GENERATOR have written ./input for n = SIZE. An @ in an argument stands for SIZE.
scaling_measure() {
    local size=$1 status=$2 generator=$3
    shift 3
    awk -v n="$size" "BEGIN { $generator }" >input
    best 3 sh -c '"$@" 2>&1; [ $? = "$0" ]' "$status" "$chime" "${@//@/$size}"
}

# scale NAME SIZE STATUS GENERATOR ARGUMENT...: compares SIZE with ten times SIZE. Only cases whose
# name matches $SCALING_CASES are run.
scale() {
    local name=$1 size=$2 small_time small_peak
    shift 2
    [[ $name =~ ${SCALING_CASES:-.} ]] || return 0
    scaling_measure "$size" "$@"
    small_time=$wall small_peak=$peak
    scaling_measure $((10 * size)) "$@"
    printf '%-44s %10d %7.3f s %5.0f MiB %6.1f %6.1f\n' "$name" $((10 * size)) "$wall" \
        "$(value "$peak / 1024")" "$(value "$wall / $small_time")" "$(value "$peak / $small_peak")"
}

scale_assembler() {
    local each='for (i = 0; i < n; i++)' full='print ".data\nX: .space 512\n.text";'
    scale "Source: instructions" 50000 0 "$full $each print \"ADDI R1,R0,#\" i" asm input
    scale "Source: lines of a fragment" 20000 0 "$each print \"ADDV V1,V2,V3\"" asm input --n 100
    scale "Source: labels and branches" 30000 0 \
        "$full $each print \"l\" i \": BNEZ R0,l\" (i * 7919) % n" asm input
    scale "Source: branches, each to the one before" 20000 0 \
        "$full print \"J l\" n \"\nl0: HALT\"; $each print \"l\" i + 1 \": J l\" i" asm input
    scale "Source: labels on one line" 30000 0 "$full $each printf \"l%d: \", i" asm input
    scale "Source: data labels, listed" 20000 0 \
        "print \".data\"; $each print \"d\" i \": .double 1\"; print \".text\";
         $each print \"L.D F0,d\" i" asm input --listing
    scale "Source: constants" 30000 0 \
        "$full print \".equ c0,1\"; $each print \".equ c\" i + 1 \",c\" i \"+1\"" asm input
    scale "Source: 64-bit constants, saved" 30000 0 \
        "$full $each print \"L.D F0,#\" i \".1\"" asm input -o image
    scale "Source: data segments" 20000 0 \
        "$each print \".data \" 4096 + 64 * (n - i) \"\n.word 1\"; print \".text\nHALT\"" run input
    scale "Source: values on one line" 100000 0 \
        "printf \".data\n.word 0\"; $each printf \",%d\", i; print \"\n.text\nHALT\"" asm input
    scale "Source: characters of a Chinese string" 300000 0 \
        "printf \".data\n.ascii “\"; $each printf \"存\"; print \"”\n.text\nHALT\"" asm input
    scale "Source: macros" 10000 0 \
        "$full $each print \".macro m\" i \" a\nLI R1,a\n.endm\nm\" i \" 1\"" asm input
    scale "Source: .rept and .if" 30000 0 \
        "$full print \".rept \" n \"\n.if 1\nNOP\n.endif\n.endr\"" asm input
    scale "Source: unknown mnemonics" 30000 1 "$full $each print \"ADDX\" i \" R1,R1,R1\"" asm input
    scale "Source: misspelt labels" 20000 1 "$full $each print \"label\" i \": J lable\" i" asm input
    scale "Source: repeats of 500 errors" 20 1 \
        "$full print \".rept \" n; for (i = 0; i < 500; i++) print \"ADDX R1\"; print \".endr\"" \
        asm input
    scale "Source: errors on one line" 30000 1 \
        "printf \".data\n.byte 0\"; $each printf \",999\"" asm input
    scale "Source: warnings" 30000 0 "$full $each print \"ADDVS V1,V2,R0\"" asm input
}

scale_emulator() {
    local each='for (i = 0; i < n; i++)' start='print ".data\nX: .space 512\n.text\nLI R1," n'
    local loop='print "SUBI R1,R1,1\nBNEZ R1,again"'
    scale "Run: scalar iterations" 2000000 0 "$start; print \"again:\"; $loop" run input
    scale "Run: vector iterations, with banks" 20000 0 \
        "$start; print \"again: LV V1,X\nADDV V2,V1,V1\nSV X,V2\"; $loop" run input --set banks=8
    scale "Run: stores to new addresses, queued" 20000 0 \
        "$start; print \"LA R2,X\nagain: SV R2,V1\nADDI R2,R2,1024\"; $loop" run input \
        --set order=per-unit
    scale "Run: straight-line instructions" 50000 0 "$start; $each print \"LV V1,X\"" run input
    scale "Run: arrays that are overrun" 10000 0 \
        "print \".data\"; $each print \"d\" i \": .double 1\"; print \".space 512\n.text\";
         $each print \"LV V1,d\" i" run input
    scale "Run: printed lines" 100000 0 "$start; print \"again: PRINT R1\"; $loop" run input
    scale "Run: MVL" 6000 0 'print ".data\n.text\n.rept 2000\nADDV V1,V1,V1\n.endr"' \
        run input --set mvl=@
    scale "Run: nodes" 400 0 'print ".data\n.text\n.rept 2000\nADDV V1,V1,V1\n.endr"' \
        run input --set net.topology=ring:@
    scale "Run: strips in a timeline" 3000 0 \
        "$start; print \"again: LV V1,X\nADDV V2,V1,V1\"; $loop" run input --timeline=all
    scale "Run: values dumped" 50000 0 'print ".data\nX: .space 8\n.text\nHALT"' \
        run input --dump X:@ --json
}

scale_readers() {
    local each='for (i = 0; i < n; i++)' load=(run array.s --load X=input)
    printf '.data\nX: .space 80000000\n.text\nHALT\n' >array.s
    scale "Machine file: comments" 80000 0 \
        "print \"format: 1\"; $each print \"# 注释 \" i" machine -m input
    scale "Machine file: unknown keys" 30000 1 \
        "print \"format: 1\"; $each print \"key\" i \": 1\"" machine -m input
    scale "Machine file: keys on one line" 30000 1 \
        "printf \"{format: 1\"; $each printf \", 键%d: 1\", i; print \"}\"" machine -m input
    scale "Data: rows" 200000 0 "$each print i / 8" "${load[@]}"
    scale "Data: rows with decimal commas" 100000 0 "$each print i \",5;2\"" "${load[@]}"
    scale "Data: values on one line" 200000 0 "$each printf \"%d \", i" "${load[@]}"
    scale "Data: quoted columns" 100000 0 \
        "$each printf \"\\\"c%d\\\",\", i; print \"X\"; $each printf \"1,\"; print 2" "${load[@]}"
    scale "Layer list: layers" 1000 0 "$each print \"c\" i \",32,32,3,3,16,64,1\"" conv layers input
    scale "Layer list: titles" 50000 0 \
        "$each print \"Block, \" i; print \"c,32,32,3,3,16,64,1\"" conv layers input
    scale "Layer list: columns" 1000000 0 \
        "printf \"c,32,32,3,3,16,64,1\"; $each printf \",x\"" conv layers input
    scale "Edge list: edges" 50000 0 \
        "$each print i % 4000, (i % 4000 + 1 + int(i / 4000)) % 4000" net route edges:input 0 1
    scale "Edge list: edges on one line" 50000 0 \
        "$each printf \"(%d,%d)\", i % 9, (i + 1) % 9" net route edges:input 0 1
}

scale_course_files() {
    local each='for (i = 0; i < n; i++)' start='print "format: 1\nreference: halt.s"'
    local grade=(grade one.yaml halt.s)
    echo HALT >halt.s
    printf 'format: 1\nname: lab\nreference: halt.s\ndata: {X: {length: 1}}\noutputs: [X]\n%s\n' \
        'tests: [{name: t}]' >one.yaml
    printf 'format: 1\nquestions: [{name: q, listing: %s}]\n' "$root/programs/daxpy/fragment.s" >quiz.yaml
    mkdir -p course answers
    echo HALT >course/Code.asm
    touch course/{SDMEM,VDMEM}.txt
    scale "NYU: lines of code" 100000 0 "$each print \"ADD SR1 SR1 SR2\"" run input -m nyu
    scale "NYU: unknown keys in Config.txt" 50000 0 \
        "$each print \"key\" i \" = 1\" >\"course/Config.txt\"" run --iodir course
    rm -f course/Config.txt
    scale "NYU: words of memory" 13000 0 "$each print i >\"course/VDMEM.txt\"" run --iodir course
    scale "Assignment: tests" 100 0 \
        "$start; print \"data: {X: {length: 1}}\noutputs: [X]\ntests:\"; $each print \"- name: t\" i" \
        grade input halt.s
    scale "Assignment: literal values" 50000 0 \
        "$start; printf \"outputs: [X]\ntests: [{name: t}]\ndata: {X: {values: [0\";
         $each printf \", %d\", i; print \"]}}\"" grade input halt.s
    scale "Gradebook: rows" 30000 0 "print \"ID,lab\nhalt,\"; $each print i \",\"" \
        "${grade[@]}" --gradebook input --force
    scale "Gradebook: columns" 30000 0 \
        "printf \"ID,lab\"; $each printf \",c%d\", i; printf \"\nhalt,\"; $each printf \",1\"" \
        "${grade[@]}" --gradebook input --force
    scale "Answers: lines" 20000 0 "$each print \"Answer 1: 5\" >\"answers/answers.txt\"" \
        grade quiz.yaml answers --student 1
}

bench_scaling() {
    printf '%-44s %10s %9s %9s %6s %6s\n' "Growth from a tenth of this size" size time memory \
        "x time" "x mem"
    scale_assembler
    scale_emulator
    scale_readers
    scale_course_files
}
