#include "farfield/writing/safe_file.h"

#include "farfield/platform/platform.h"
#include "farfield/world/utf8_path.h"

#include <fstream>
#include <optional>
#include <random>

namespace farfield {
namespace {

namespace fs = std::filesystem;
using platform::File;

Status statusOf(const std::error_code& error) {
    return error ? Error{"cannot write the file: " + error.message()} : Status(Done{});
}

/// A hash stands for the target's name, which may already be as long as a name can be.
std::string temporaryPrefix(const fs::path& target) {
    return ".farfield-" + std::to_string(fs::hash_value(target.filename()) % 1'000'000'000) + "-";
}

std::error_code copyIntoStream(const fs::path& from, const fs::path& to) {
    std::error_code error;
    const File stream(to, File::Mode::stream, error);
    std::ifstream source(from, std::ios::binary);
    std::vector<char> block(65'536);
    while (!error && source) {
        source.read(block.data(), std::ssize(block));
        error = stream.write(std::as_bytes(std::span(block).first(static_cast<std::size_t>(source.gcount()))));
    }
    return error || source.eof() ? error : std::make_error_code(std::errc::io_error);
}

} // namespace

struct SafeFile::State {
    fs::path target;
    bool isStream = false;
    fs::path temporary;
    std::optional<platform::DeleteOnSignal> deleteOnSignal;
    File file;
    bool flushed = false;
    /// The first error, which fails every later call.
    std::error_code error;

    ~State() {
        file = {};
        std::error_code ignored;
        fs::remove(temporary, ignored);
    }

    /// Runs the step unless an earlier one has failed.
    template <class Step>
    Status run(Step&& step) {
        error = error ? error : step();
        return statusOf(error);
    }
};

SafeFile::SafeFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
SafeFile::SafeFile(SafeFile&&) noexcept = default;
SafeFile& SafeFile::operator=(SafeFile&&) noexcept = default;
SafeFile::~SafeFile() = default;

Result<SafeFile> SafeFile::create(const fs::path& path) {
    auto state = std::make_unique<State>();
    state->isStream = platform::isStream(path);
    std::error_code error;
    state->target = state->isStream ? path : platform::followLinks(path, error);
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
        error = std::make_error_code(std::errc::is_a_directory);
    }
    if (!error && !state->isStream) {
        error = platform::checkWritable(state->target); // a rename would replace even a read-only file
    }
    fs::path folder = state->target.parent_path();
    if (!error && state->isStream) {
        folder = fs::temp_directory_path(error);
        if (error) {
            return Error{"cannot use the folder for temporary files: " + error.message()};
        }
    }
    if (!error) {
        state->temporary = folder / temporaryName(temporaryPrefix(state->target));
        state->deleteOnSignal.emplace(state->temporary);
        state->file = File(state->temporary, File::Mode::create, error);
    }
    if (!error && !state->isStream) {
        error = platform::copyAttributes(state->target, state->temporary);
    }
    return error ? statusOf(error).error() : Result(SafeFile(std::move(state)));
}

Status SafeFile::write(std::string_view bytes) {
    return state_->run([&] { return state_->file.write(std::as_bytes(std::span(bytes))); });
}

Status SafeFile::writeAt(std::uint64_t offset, std::span<const std::byte> bytes) {
    return state_->run([&] {
        const std::error_code error = state_->file.seek(offset);
        return error ? error : state_->file.write(bytes);
    });
}

const fs::path& SafeFile::temporaryPath() const {
    return state_->temporary;
}

Status SafeFile::flush() {
    return state_->run([this] {
        const bool skipSync = std::exchange(state_->flushed, true) || state_->isStream;
        const std::error_code error = skipSync ? std::error_code() : state_->file.sync();
        return error ? error : state_->file.close();
    });
}

Status SafeFile::commit() {
    std::ignore = flush();
    return state_->run([this] {
        return (state_->isStream ? copyIntoStream : platform::replaceFile)(state_->temporary, state_->target);
    });
}

void SafeFile::removeLeftovers(const fs::path& path) {
    std::error_code error;
    const fs::path target = platform::followLinks(path, error);
    const std::string prefix = temporaryPrefix(target);
    for (fs::directory_iterator entry(target.parent_path() / ".", error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (const std::string name = toUtf8(entry->path().filename());
            name.starts_with(prefix) && name.ends_with(".part")) {
            std::error_code ignored;
            fs::remove(entry->path(), ignored);
        }
    }
}

Status writeAtomically(const fs::path& path, std::string_view bytes) {
    Result<SafeFile> file = SafeFile::create(path);
    const Status written = file ? file->write(bytes) : file.error();
    return written ? file->commit() : written;
}

std::string temporaryName(std::string_view prefix) {
    std::random_device random;
    return std::string(prefix) + std::to_string(std::uint64_t{random()} << 32 | random()) + ".part";
}

} // namespace farfield
