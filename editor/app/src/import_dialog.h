#pragma once

#include "farfield/import/heightmap_options.h"
#include "import_form.h"

class QCheckBox;
class QComboBox;

namespace farfield {

class CropPicture;
class WorldDocument;

/// Shows heightmaps as they would be read, and imports them. All reading is in the background.
class ImportDialog : public ImportForm {
    Q_OBJECT

public:
    /// `level` is the open world if the terrain can become its ground, and is otherwise null.
    ImportDialog(QWidget* parent, const QStringList& files, const WorldDocument* level);

    void accept() override;

    /// The path of the imported world, once the dialog is accepted.
    const QString& importedWorld() const { return imported_; }

private:
    QString inDialogWords(const std::string& message) const override;
    /// For one of `heightmapOptions`.
    QLineEdit* addOption(std::string_view option, const QString& name, const QString& placeholder);
    /// Each choice is its label and its text for the option, which is empty to leave that out.
    QComboBox* addChoice(std::string_view option, const QString& name,
                         const QList<std::pair<QString, QString>>& choices);
    void addFileFields();
    void addWorldFields();
    void addTarget(const QString& ownFolder);
    bool joinsLevel() const;
    Result<ImportRequest> request();
    /// Starts `work` with the request, if that can be read. `finish` is called only on success.
    template <class Work, class Finish>
    void startRequest(JobKind kind, Work work, Finish finish);
    void preview();
    void showPreview(const ImportPreview& preview);

    std::vector<std::filesystem::path> files_;
    const WorldDocument* level_;
    CropPicture* picture_;
    QLabel* facts_;
    QLabel* warnings_;
    /// Each is a line edit or a combo box.
    std::vector<std::pair<const HeightmapOption*, QWidget*>> options_;
    QComboBox* firstRow_ = nullptr;
    QCheckBox* signed_ = nullptr;
    QLineEdit* heightRange_ = nullptr;
    QLineEdit* spacing_ = nullptr;
    QLineEdit* cellSize_ = nullptr;
    QLineEdit* viewDistance_ = nullptr;
    QLineEdit* resolutions_ = nullptr;
    QLineEdit* folder_ = nullptr;

    QString imported_;
};

} // namespace farfield
