#pragma once

#include "document/workbench.h"
#include "farfield/authoring/export.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace farfield {

/// The export of the world as it is in the editor, saved or not.
Result<std::string> exportOf(const WorldDocument& document, const ExportRequest& request);

/// Chooses the file and the regions, and shows what would be written.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(QWidget* parent, const WorldDocument& document, const ExportRequest& start);

    ExportRequest request() const;

private:
    void browse();
    void showPreview();
    void write();

    const WorldDocument& document_;

    QLineEdit* file_;
    QListWidget* regions_;
    QPlainTextEdit* preview_;
    QLabel* verdict_;
    QPushButton* export_ = nullptr;
    QTimer previewTimer_;
};

} // namespace farfield
