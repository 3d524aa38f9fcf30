#include "world_and_pack.h"

#include "elevation_file.h"
#include "farfield/formats/files.h"

#include <thread>

namespace farfield {
namespace {

namespace fs = std::filesystem;

/// There are two, since the world may still use one after a killed import.
std::array<fs::path, 2> stagingPaths(const fs::path& pack) {
    return {fs::path(pack) += ".staged-1", fs::path(pack) += ".staged-2"};
}

std::string nameOf(const fs::path& path) {
    return toUtf8(path.filename());
}

Result<SafeFile> prepareFile(const fs::path& path, std::string_view text) {
    Result<SafeFile> file = SafeFile::create(path);
    Status status = file ? file->write(text) : file.error();
    status = status ? file->flush() : status;
    return status ? std::move(file) : errorIn(path, status.error().message);
}

/// A hard link where the file system has them, and otherwise a copy.
Status addSecondName(const fs::path& file, const fs::path& name) {
    std::error_code error;
    fs::remove(name, error);
    fs::create_hard_link(file, name, error);
    if (!error) {
        return Done{};
    }
    Result<SafeFile> copy = SafeFile::create(name);
    if (!copy) {
        return copy.error();
    }
    const Status read =
        readBlocks(file, [&copy](std::string_view block) { return static_cast<bool>(copy->write(block)); });
    return read ? copy->commit() : read;
}

} // namespace

Result<platform::File> lockFolder(const fs::path& folder, const ProgressSink& progress) {
    for (;;) {
        std::error_code error;
        platform::File lock(folder, platform::File::Mode::folderLock, error);
        // Some network drives have no locks. Writing goes on there, and reports any real fault with the folder.
        if (error != std::errc::resource_unavailable_try_again) {
            return lock;
        }
        if (progress && !progress(0)) {
            return errorIn(folder, cancelled().message);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

bool holdsSameWorld(const ImportResult& paths, const WorldText& text) {
    const std::string present = readFileStart(paths.world);
    const std::array<fs::path, 2> staged = stagingPaths(paths.pack);
    return present == text(nameOf(paths.pack)) || present == text(nameOf(staged[0])) ||
           present == text(nameOf(staged[1]));
}

Status commitWorldAndPack(const ImportResult& paths, const WorldText& text, SafeFile& pack,
                          const std::function<void()>& afterStep) {
    std::error_code ignored;
    const Result<std::string> oldWorld = readFile(paths.world);
    const std::array<fs::path, 2> names = stagingPaths(paths.pack);
    const fs::path& staged = names[oldWorld && oldWorld->find(nameOf(names[0])) != std::string::npos ? 1 : 0];

    // All writing comes first, so that a full disk changes nothing.
    Result<SafeFile> standIn = prepareFile(paths.world, text(nameOf(staged)));
    Result<SafeFile> world = standIn ? prepareFile(paths.world, text(nameOf(paths.pack))) : standIn.error();
    if (!world) {
        return world.error();
    }
    Status status = pack.flush();
    if (status = status ? addSecondName(pack.temporaryPath(), staged) : status; !status) {
        return errorIn(paths.pack, status.error().message);
    }
    afterStep();
    if (status = standIn->commit(); !status) {
        fs::remove(staged, ignored);
        return errorIn(paths.world, status.error().message);
    }
    afterStep();
    if (status = pack.commit(); !status) { // as on Windows, while a program has the old pack open
        if (oldWorld ? static_cast<bool>(writeAtomically(paths.world, *oldWorld)) : fs::remove(paths.world, ignored)) {
            fs::remove(staged, ignored);
        }
        return errorIn(paths.pack, status.error().message);
    }
    afterStep();
    if (status = world->commit(); !status) {
        return errorIn(paths.world, status.error().message);
    }
    afterStep();
    for (const fs::path& name : names) {
        fs::remove(name, ignored);
    }
    return Done{};
}

} // namespace farfield
