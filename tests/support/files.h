#pragma once

#include "farfield/authoring/pack_writer.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace farfield::testing {

std::filesystem::path sourceFolder();
/// Other people's files, from a folder of FARFIELD_REAL_DATA. Tests on them are skipped without it.
std::optional<std::filesystem::path> realData(const std::string& kind);

std::string readFile(const std::filesystem::path& path);
void flipByte(const std::filesystem::path& path, std::size_t offset);

/// An empty folder that is deleted afterwards.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
    std::filesystem::path write(const std::string& name, const std::string& content) const;

private:
    std::filesystem::path path_;
};

/// While it lives, this process cannot make any file longer than some bytes.
class FullDisk {
public:
    explicit FullDisk(std::size_t bytes);
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk();

private:
    std::size_t before_ = 0;
};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs a shell command in the folder.
Outcome runIn(const ScratchFolder& folder, const std::string& command);

/// `height` gets the column, and the row from the south.
Raster rasterOf(int columns, int rows, double spacing, const std::function<double(int, int)>& height);

} // namespace farfield::testing
