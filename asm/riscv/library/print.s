# Printing, without buffers. A FILE * is its descriptor.
        .globl  printf, fprintf, sprintf, snprintf, __printf_chk
        .globl  puts, fputs, putchar, putc, fputc, fwrite, fflush, setbuf, setvbuf, stdout, stderr

        .equ    .Lwrite, 64
        .equ    .Lprint_formatted, 2040
        .equ    .Lstore_formatted, 2041

# t0 is the descriptor or buffer, t1 the format's register, t2 the buffer's size and t3 the call.
printf: li      t1, 0
        j       .Lto_stdout
__printf_chk:
        li      t1, 1
.Lto_stdout:
        li      t0, 1
        li      t3, .Lprint_formatted
        j       .Lformat
fprintf:
        mv      t0, a0
        li      t1, 1
        li      t3, .Lprint_formatted
        j       .Lformat
sprintf:
        li      t1, 1
        li      t2, -1
        j       .Lto_buffer
snprintf:
        li      t1, 2
        mv      t2, a1
.Lto_buffer:
        mv      t0, a0
        li      t3, .Lstore_formatted
# The arguments in registers go just below those on the stack.
.Lformat:
        addi    sp, sp, -64
        sd      a0, 0(sp)
        sd      a1, 8(sp)
        sd      a2, 16(sp)
        sd      a3, 24(sp)
        sd      a4, 32(sp)
        sd      a5, 40(sp)
        sd      a6, 48(sp)
        sd      a7, 56(sp)
        mv      a0, t0
        slli    t1, t1, 3
        add     a1, sp, t1
        mv      a2, t2
        mv      a7, t3
        ecall
        addi    sp, sp, 64
        ret

puts:   mv      a1, a0
        lla     a0, .Lline
        j       printf
fputs:  mv      a2, a0
        mv      a0, a1
        lla     a1, .Lstring
        j       fprintf

putchar:
        li      a1, 1
putc:
fputc:  andi    t0, a0, 255
        addi    sp, sp, -16
        sb      t0, 0(sp)
        mv      a0, a1
        mv      a1, sp
        li      a2, 1
        li      a7, .Lwrite
        ecall
        addi    sp, sp, 16
        mv      a0, t0
        ret

fwrite: mv      t0, a2
        mul     a2, a1, a2
        mv      a1, a0
        mv      a0, a3
        li      a7, .Lwrite
        ecall
        blez    a0, fflush
        mv      a0, t0
        ret

setbuf:
setvbuf:
fflush: li      a0, 0
        ret

        .section .rodata
        .balign 8
stdout: .dword  1
stderr: .dword  2
.Lline: .string "%s\n"
.Lstring:
        .string "%s"
