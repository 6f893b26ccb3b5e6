// Package searchview draws the page of all searches.
package searchview
