# How every Farfield target is compiled.

set(CMAKE_CXX_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    find_program(FARFIELD_CCACHE ccache)
    if(FARFIELD_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # With a base folder, every checkout shares one cache.
        set(CMAKE_CXX_COMPILER_LAUNCHER
            "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${FARFIELD_CCACHE}")
    endif()
endif()

function(farfield_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Fused multiply-adds would make reports differ between processors.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wno-sign-conversion
            -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${FARFIELD_WERROR}>:-Werror>)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        # It blames std::stable_sort for what libstdc++ 12 calls inside it. GCC still reports the real ones.
        target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
    if(FARFIELD_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${FARFIELD_SANITIZE} -fno-sanitize-recover=all)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_link_options(${target} PRIVATE -fsanitize=${FARFIELD_SANITIZE})
    endif()
    if(FARFIELD_FUZZ)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
endfunction()

# Farfield::<name>. Only the folder's include/ is visible to others, which keeps dependencies pointing one way.
function(farfield_library name)
    add_library(farfield_${name} STATIC ${ARGN})
    add_library(Farfield::${name} ALIAS farfield_${name})
    target_include_directories(farfield_${name} PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
    # A game may link it into a plug-in.
    set_target_properties(farfield_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_compile_options(farfield_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
    farfield_configure(farfield_${name})
endfunction()

function(farfield_program name)
    add_executable(${name} ${ARGN})
    target_compile_definitions(${name} PRIVATE FARFIELD_VERSION="${PROJECT_VERSION}")
    farfield_configure(${name})
endfunction()

# Adds sources that are compiled as one unit, so that Qt's headers are read once for them all. clang-tidy's analyser
# follows a unit into the sources that it includes only if its name holds "UnifiedSource".
function(farfield_unit target name)
    set(content "")
    foreach(source IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
        file(RELATIVE_PATH path "${CMAKE_CURRENT_BINARY_DIR}" "${path}")
        set(line "#include \"${path}\" // NOLINT(bugprone-suspicious-include)\n")
        if(path MATCHES "_autogen/")
            set(line "#ifndef FARFIELD_LINT\n${line}#endif\n") # the linter builds nothing, and skips generated code
        endif()
        string(APPEND content "${line}")
    endforeach()
    set(unit "${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-${target}-${name}.cpp")
    file(CONFIGURE OUTPUT "${unit}" CONTENT "${content}" @ONLY)
    set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(${target} PRIVATE "${unit}" ${ARGN})
endfunction()
