// Package homeview draws the first page.
package homeview
