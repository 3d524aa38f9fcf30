#pragma once

#include "farfield/editing/design.h"

#include <QUndoCommand>

#include <functional>

namespace farfield {

/// A design in the undo history. It shares unchanged groupings, regions, triggers and scenarios with the one before.
class StoredDesign {
public:
    /// The design's paths must be relative to `folder`.
    StoredDesign(Design design, std::filesystem::path folder, const StoredDesign* before);

    /// Returns the design with its paths relative to `folder`.
    Design restore(const std::filesystem::path& folder) const;

private:
    template <class T>
    using Shared = std::vector<std::shared_ptr<const T>>;

    Design rest_;
    std::filesystem::path folder_;
    Shared<Grouping> groupings_;
    Shared<Region> regions_;
    Shared<Trigger> triggers_;
    Shared<ScenarioFile> scenarios_;
};

/// The designs before and after an edit, so that no edit needs an inverse of its own.
class UndoStep : public QUndoCommand {
public:
    using State = std::shared_ptr<const StoredDesign>;

    /// The edit must already be applied, so the first `redo` does nothing.
    UndoStep(const QString& name, State before, State after, std::function<void(const State&)> restore)
        : QUndoCommand(name), before_(std::move(before)), after_(std::move(after)), restore_(std::move(restore)) {}

    void undo() override { restore_(before_); }
    void redo() override {
        if (std::exchange(pushed_, true)) {
            restore_(after_);
        }
    }

private:
    State before_;
    State after_;
    std::function<void(const State&)> restore_;
    bool pushed_ = false;
};

} // namespace farfield
