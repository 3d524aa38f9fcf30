cmake_minimum_required(VERSION 3.25)
project(EngineAlone LANGUAGES CXX)

if(FARFIELD_SOURCE)
    add_subdirectory("${FARFIELD_SOURCE}" farfield)
else()
    find_package(Farfield REQUIRED)
endif()

add_executable(engine_alone engine_alone.cpp)
target_link_libraries(engine_alone PRIVATE Farfield::streaming)
