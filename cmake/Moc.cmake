# Like farfield_unit, but the unit also holds the moc output of the headers after MOC. AUTOMOC would compile that as a
# unit of its own for each target, and would wait until every linked library is built.
function(farfield_qt_unit target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" MOC)
    set(outputs "")
    foreach(header IN LISTS arg_MOC)
        cmake_path(GET header STEM stem)
        set(output "${CMAKE_CURRENT_BINARY_DIR}/moc_autogen/moc_${stem}.cpp")
        add_custom_command(OUTPUT "${output}"
            COMMAND Qt6::moc "${CMAKE_CURRENT_SOURCE_DIR}/${header}" -o "${output}" DEPENDS "${header}" Qt6::moc VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/moc_autogen")
    add_custom_target(${target}_${name}_moc DEPENDS ${outputs})
    add_dependencies(${target} ${target}_${name}_moc)
    farfield_unit(${target} ${name} ${arg_UNPARSED_ARGUMENTS} ${outputs})
endfunction()
