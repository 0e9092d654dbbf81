chime_library(analysis chime_machine chime_asm Threads::Threads)
