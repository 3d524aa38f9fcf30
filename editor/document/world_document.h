#pragma once

#include "document/undo_step.h"
#include "farfield/world/result.h"

#include <QUndoStack>

#include <map>
#include <set>

namespace farfield {

/// The design that is open: its edits, their history, and its files.
class WorldDocument : public QObject {
    Q_OBJECT

public:
    /// It may refuse, and then nothing changes.
    using Edit = std::function<Status(Design&)>;

    WorldDocument();
    ~WorldDocument() override;

    const Design& design() const { return design_; }
    const World& world() const { return design_.world; }
    /// Empty until it has been saved.
    const std::filesystem::path& path() const { return path_; }
    /// What its relative paths start from.
    const std::filesystem::path& folder() const { return folder_; }
    QString title() const;
    QUndoStack& history() { return history_; }

    /// Begins afresh. With a path, the design is what that file holds.
    void start(Design design, const std::filesystem::path& path = {});

    /// One undo step, unless it changes nothing.
    template <class Change>
    Status edit(const QString& name, Change&& change) {
        Status status = tryOut(std::forward<Change>(change));
        commit(name);
        return status;
    }

    /// For gestures: each try replaces the one before it, until `commit` makes the last an undo step or `revert` drops
    /// it.
    template <class Change>
    Status tryOut(Change&& change) {
        return apply([&change](Design& design) -> Status {
            if constexpr (std::is_void_v<decltype(change(design))>) {
                change(design);
                return Done{};
            } else {
                return change(design);
            }
        });
    }
    void commit(const QString& name);
    void revert();
    bool isInGesture() const { return beforeGesture_.has_value(); }

    bool isModified() const;
    /// Writes each file that has changed. What could not be written stays modified. The value is what else the user
    /// should know: copies that were kept, and names that were changed.
    Result<QStringList> save() { return saveAs(path_); }
    Result<QStringList> saveAs(const std::filesystem::path& path);

    /// Adds it to the design, unless it is there. Returns its place.
    Result<int> openScenario(const std::filesystem::path& path);
    std::filesystem::path fileOf(const ScenarioFile& scenario) const {
        return (folder_ / scenario.name).lexically_normal();
    }

    std::vector<std::filesystem::path> files() const;
    /// What the file held when it was last read or written. None if there was no such file.
    std::optional<std::string> lastSeen(const std::filesystem::path& file) const;
    /// Those that hold something else now.
    std::vector<std::filesystem::path> changedOutside() const;
    /// The user has changed what the file is to hold.
    bool hasEdits(const std::filesystem::path& file) const;
    /// Takes what the file holds now, as an undo step.
    Status reload(const std::filesystem::path& file);
    /// Keeps the design, though the file says something else now. The next save keeps a copy of that.
    void overrule(const std::filesystem::path& file);
    /// Lets a scenario that came from elsewhere be saved over its file.
    void claimFile(const ScenarioFile& scenario) { files_[fileOf(scenario)].owners.insert(scenario.source); }

signals:
    /// Before `changed`, when another design has been opened.
    void started();
    void changed();
    /// The path, or whether it is modified.
    void filesChanged();

private:
    struct File {
        std::optional<std::string> bytes;
        /// What it said when it was last read or written.
        std::optional<ScenarioFile> scenario;
        /// The scenarios that may be saved over it, by their source.
        std::set<SourceText> owners;
        bool overruled = false;
        /// What others wrote into it is in a .bak file already.
        bool copyKept = false;
    };

    Status apply(const Edit& change);
    void replace(Design design);
    const File& recordOf(const std::filesystem::path& file) const;
    Status write(const std::filesystem::path& file, const std::string& bytes, bool keptAll, QStringList& notes);
    /// Renames each scenario that would be saved over a file that is not its own.
    void avoidOtherFiles(bool forked, QStringList& notes);
    Status saveScenario(const ScenarioFile& scenario, QStringList& notes);

    Design design_;
    std::optional<Design> beforeGesture_;
    UndoStep::State stored_;
    QUndoStack history_;

    std::filesystem::path path_;
    std::filesystem::path folder_;
    std::pair<World, SourceText> savedWorld_;
    std::map<std::filesystem::path, File> files_;
};

} // namespace farfield
