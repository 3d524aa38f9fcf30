#pragma once

#include "farfield/import/level.h"
#include "import_form.h"

#include <QImage>

class QComboBox;

namespace farfield {

class WorldDocument;

/// Shows a level as it would be imported, and imports it as a new world or into the open one. All reading and writing
/// is in the background.
class LevelDialog : public ImportForm {
    Q_OBJECT

public:
    /// What an import gave: the file of a new world, or else the open design with the level in it.
    struct Outcome {
        QString worldFile;
        Design design;
        QImage picture;
        QStringList facts;
        double cellSize = 0;
        double viewDistance = 0;
    };

    /// `mayLeave` is asked before a new world is written, and may save the open one.
    LevelDialog(QWidget* parent, const QString& file, const WorldDocument& document, std::function<bool()> mayLeave);

    /// Proposes to import it as a part of the open world.
    void joinOpenWorld();
    void accept() override;

    /// Valid once the dialog is accepted.
    const Outcome& outcome() const { return outcome_; }

    /// Of dropped files, or of those in a dropped folder, the one that holds a level's objects. Empty if none does.
    static QString levelAmong(const QStringList& paths);

private:
    enum Target : std::uint8_t { newWorld, openWorld, openLevel };
    struct Job;

    QString inDialogWords(const std::string& message) const override;
    void addOptions();
    void proposeFolder();
    Result<Job> job() const;
    void startJob(JobKind kind);
    void showPreview(const Result<Outcome>& result);

    QString file_;
    const WorldDocument& document_;
    std::function<bool()> mayLeave_;
    QLabel* picture_;
    QLabel* facts_;
    QLineEdit* assets_ = nullptr;
    QLineEdit* needs_ = nullptr;
    QComboBox* axes_ = nullptr;
    QLineEdit* cellSize_ = nullptr;
    QLineEdit* viewDistance_ = nullptr;
    QComboBox* target_ = nullptr;
    QLineEdit* folder_ = nullptr;

    Outcome outcome_;
};

} // namespace farfield
