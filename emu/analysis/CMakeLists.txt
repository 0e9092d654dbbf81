chime_library(analysis chime_machine chime_asm Threads::Threads)
file(GLOB parts CONFIGURE_DEPENDS */*.c)
target_sources(chime_analysis PRIVATE ${parts})
