cmake_minimum_required(VERSION 3.25)
project(StreamRegion LANGUAGES C)

find_package(Farfield REQUIRED COMPONENTS c)

add_executable(stream_region stream_region.c)
set_target_properties(stream_region PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(stream_region PRIVATE Farfield::c)

add_executable(stream_objects stream_objects.c)
set_target_properties(stream_objects PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(stream_objects PRIVATE Farfield::c)
