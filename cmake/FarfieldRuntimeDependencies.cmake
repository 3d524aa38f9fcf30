# Finds what Farfield::runtime links, for its own build and for those who use the installed package.
# Leaves the names of what it cannot find in farfield_missing.

set(farfield_missing "")
find_package(Threads QUIET)
if(NOT Threads_FOUND)
    list(APPEND farfield_missing threads)
endif()

find_package(yaml-cpp QUIET)
if(NOT yaml-cpp_FOUND)
    list(APPEND farfield_missing yaml-cpp)
elseif(NOT TARGET Farfield::yaml)
    # Its target was renamed in 0.8.
    add_library(Farfield::yaml INTERFACE IMPORTED)
    target_link_libraries(Farfield::yaml INTERFACE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(FarfieldCompression QUIET IMPORTED_TARGET libzstd libxxhash)
endif()
if(NOT FarfieldCompression_FOUND)
    list(APPEND farfield_missing "zstd and xxHash, through pkg-config")
endif()
list(JOIN farfield_missing ", " farfield_missing)
