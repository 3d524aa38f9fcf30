#pragma once

#include "farfield/loading/streamer.h"
#include "farfield/simulation/modelled_storage.h"

namespace farfield {

/// Owns an engine, and carries out the loads that it asks for.
class Loader {
public:
    virtual ~Loader() = default;

    virtual Engine& engine() = 0;
    /// Reports the finished loads, updates the engine, and starts the new loads.
    virtual Update update(Time now) = 0;
    virtual Status redefine(World world, Sources sources, const Renames& renames) = 0;
    /// When the next load will finish, if that is known in advance.
    virtual std::optional<Time> nextLoadEnd() const = 0;
    /// The least time between two updates in free play.
    virtual Time minUpdateInterval() const = 0;
};

/// Loads real chunks on worker threads.
class DiskLoader final : public Loader {
public:
    /// A worker calls `onLoadEnded` after each load.
    DiskLoader(Engine engine, Sources sources, std::function<void()> onLoadEnded);

    Engine& engine() override { return streamer_.engine(); }
    Update update(Time now) override { return streamer_.update(now); }
    Status redefine(World world, Sources sources, const Renames& renames) override;
    std::optional<Time> nextLoadEnd() const override { return std::nullopt; }
    Time minUpdateInterval() const override { return Time{0}; }

private:
    Streamer streamer_;
};

/// The length of a game's frame: the interval of updates on modelled storage in free play, and of a single step.
inline constexpr Time previewFrame = std::chrono::milliseconds(16);

/// Times the loads on a model of a storage device, and reads nothing.
class ModelledLoader final : public Loader {
public:
    ModelledLoader(Engine engine, Sources sources, const Storage& storage)
        : engine_(std::move(engine)), storage_(storage, std::move(sources)) {}

    Engine& engine() override { return engine_; }
    Update update(Time now) override { return storage_.update(engine_, now); }
    Status redefine(World world, Sources sources, const Renames& renames) override;
    std::optional<Time> nextLoadEnd() const override { return storage_.nextEnd(); }
    Time minUpdateInterval() const override { return previewFrame; }

private:
    Engine engine_;
    ModelledStorage storage_;
};

} // namespace farfield
