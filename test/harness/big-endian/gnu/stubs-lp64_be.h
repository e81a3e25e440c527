// The one header that keeps the little-endian C library's headers from serving big-endian code.
