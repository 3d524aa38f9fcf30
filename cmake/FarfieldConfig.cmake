# Gives Farfield::streaming, Farfield::c, and Farfield::runtime where the libraries that it links are found.
# Name one as a component to make it a requirement: find_package(Farfield REQUIRED COMPONENTS runtime).

include("${CMAKE_CURRENT_LIST_DIR}/FarfieldStreaming.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/FarfieldC.cmake" OPTIONAL)

set(farfield_missing "")
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/FarfieldRuntime.cmake" AND CMAKE_CXX_COMPILER_LOADED)
    include("${CMAKE_CURRENT_LIST_DIR}/FarfieldRuntimeDependencies.cmake")
    if(NOT farfield_missing)
        include("${CMAKE_CURRENT_LIST_DIR}/FarfieldRuntime.cmake")
    endif()
endif()

foreach(component IN LISTS Farfield_FIND_COMPONENTS)
    if(TARGET Farfield::${component})
        set(Farfield_${component}_FOUND TRUE)
    elseif(Farfield_FIND_REQUIRED_${component})
        set(Farfield_FOUND FALSE)
        set(Farfield_NOT_FOUND_MESSAGE "There is no Farfield::${component} here; there are streaming, c, and with C++ runtime.")
        if(component STREQUAL runtime AND farfield_missing)
            set(Farfield_NOT_FOUND_MESSAGE "Farfield::runtime needs ${farfield_missing}.")
        endif()
    endif()
endforeach()
