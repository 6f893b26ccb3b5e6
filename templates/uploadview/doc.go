// Package uploadview draws the form that takes inputs, and what became of a batch.
package uploadview
