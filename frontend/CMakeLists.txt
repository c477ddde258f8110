jitcu_layer(jitcu_frontend jitcu_support llvm)
set_source_files_properties(clang/command.c PROPERTIES
                            COMPILE_DEFINITIONS JITCU_LLVM_BINDIR="${LLVM_BINDIR}")
