# The laws and the folders named lanes are compiled once for each instruction set. The library picks
# one at run time, so nothing else may use instructions beyond the baseline.
file(GLOB IFIT_WIDE_SOURCES CONFIGURE_DEPENDS src/expr/lanes/*.c src/law/laws/*.c
     src/sim/lanes/*.c src/experiment/loop/lanes/*.c)

function(ifit_add_variant name)
  add_library(ifit_${name} OBJECT ${IFIT_WIDE_SOURCES})
  target_include_directories(ifit_${name} PRIVATE include src)
  target_compile_options(ifit_${name} PRIVATE -ffp-contract=fast ${ARGN})
  set(IFIT_OBJECTS ${IFIT_OBJECTS} $<TARGET_OBJECTS:ifit_${name}> PARENT_SCOPE)
endfunction()

ifit_add_variant(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$")
  target_compile_definitions(ifit_common PRIVATE IFIT_X86_VARIANTS)
  ifit_add_variant(avx2 -DIFIT_BUILD_AVX2 -mavx2 -mfma -mtune=haswell)
  ifit_add_variant(avx512 -DIFIT_BUILD_AVX512 -mavx512f -mavx512dq -mfma -mtune=skylake-avx512)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT IFIT_SANITIZE)
    # Interleaves the packs' long chains of latency, for which 32 registers leave room.
    target_compile_options(ifit_avx512 PRIVATE -fschedule-insns -fsched-pressure)
  endif()
  if(IFIT_SANITIZE)
    # The tests spend most of their time here. So these two copies are optimised, and leave the
    # costliest checks to the portable copy of the same sources.
    foreach(variant ifit_avx2 ifit_avx512)
      target_compile_options(${variant} PRIVATE -O2 -fno-sanitize-address-use-after-scope
                             -fno-sanitize=alignment,null,pointer-overflow,object-size
                             $<$<C_COMPILER_ID:GNU>:--param=asan-instrument-reads=0>)
    endforeach()
  endif()
  # clang-tidy need only see each source once.
  set_target_properties(ifit_avx2 ifit_avx512 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
