#pragma once

#include "farfield/world/validation.h"

#include <filesystem>

namespace farfield {

/// The files of all the tables that a world names, once each. `folder` is the world's.
std::vector<std::filesystem::path> tableFiles(const World& world, const std::filesystem::path& folder);

/// Reads the tables that worlds name, and remembers them. Any thread may call it.
class TableCache {
public:
    TableCache();
    TableCache(const TableCache&) = delete;
    TableCache& operator=(const TableCache&) = delete;
    ~TableCache();

    /// Sets `world.tables`, and returns an error for each table that cannot be read, which is then left out. It reads
    /// only files that have changed. While none has, worlds get the same `Tables`, and so share their sorted objects.
    /// Names in the tables are not checked here, but by `validate`.
    std::vector<Problem> attach(World& world, const std::filesystem::path& folder);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace farfield
