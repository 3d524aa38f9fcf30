#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>

namespace farfield::benchmarks {

/// A world file, and perhaps a scenario beside it, that last as long as this does.
class ScratchWorld {
public:
    explicit ScratchWorld(const std::string& world, const std::string& scenario = "") {
        std::ofstream(path()) << "format: farfield-world/1\n" << world;
        if (!scenario.empty()) {
            std::ofstream(path().replace_filename("scenario.yaml")) << "format: farfield-scenario/1\n" << scenario;
        }
    }

    std::filesystem::path path() const { return folder_.filePath("world.yaml").toStdString(); }

private:
    QTemporaryDir folder_;
};

} // namespace farfield::benchmarks
