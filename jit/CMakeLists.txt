jitcu_layer(jitcu_jit jitcu_support llvm PkgConfig::elf PkgConfig::sleef PkgConfig::xxhash
            Threads::Threads m ${CMAKE_DL_LIBS} -l:libstdc++.so.6)
