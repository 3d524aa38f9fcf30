cmake_minimum_required(VERSION 3.25)
project(Flyover LANGUAGES CXX)

set(FARFIELD_GIT_URL "" CACHE STRING "Fetch and build Farfield from here, in place of an installed one")
set(FARFIELD_GIT_TAG HEAD CACHE STRING "The commit to fetch")
if(FARFIELD_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Farfield GIT_REPOSITORY "${FARFIELD_GIT_URL}" GIT_TAG "${FARFIELD_GIT_TAG}")
    FetchContent_MakeAvailable(Farfield)
else()
    find_package(Farfield REQUIRED COMPONENTS runtime)
endif()

add_executable(flyover flyover.cpp)
target_link_libraries(flyover PRIVATE Farfield::runtime)

add_executable(level level.cpp)
target_link_libraries(level PRIVATE Farfield::runtime)
