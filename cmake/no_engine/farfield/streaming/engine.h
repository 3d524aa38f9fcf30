// The viewport and the editor find this header before the real one.
#error "Views and panels read a PreviewSnapshot, never the engine. Put code that needs the engine in core/preview."
